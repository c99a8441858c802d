package dev.gluemeter.aws.collect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.gluemeter.aws.emulator.Call;
import dev.gluemeter.aws.emulator.TestAccount;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.BadInputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.awscore.exception.AwsErrorDetails;
import software.amazon.awssdk.awscore.exception.AwsServiceException;

class AwsTest {
    @TempDir
    Path folder;

    @AutoClose
    private final TestAccount account = TestAccount.start();

    @AfterEach
    void forgetTheConfiguration() {
        Stream.of("aws.configFile", "aws.endpointUrl").forEach(System::clearProperty);
    }

    @Test
    void aNamedProfileBeatsTheKeysInTheEnvironment() throws IOException {
        configure("[profile finops]\r\naws_access_key_id = finops\r\naws_secret_access_key = test\r\n");

        try (Aws aws = Aws.of("finops", "eu-west-1", Settings.DEFAULTS)) {
            assertThat(aws.arn("glue", "catalog")).isEqualTo("arn:aws:glue:eu-west-1:111122223333:catalog");
        }
        assertThat(account.calls()).map(Call::role).containsExactly("finops");
    }

    @Test
    void namesWhatIsWrongWithTheConfiguration() throws IOException {
        configure("[default]\n");
        assertThatThrownBy(() -> Aws.of("typo", null, Settings.DEFAULTS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("no AWS profile named 'typo'");
        assertThatThrownBy(() -> Aws.of(null, "us-east1", Settings.DEFAULTS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("not an AWS region");

        configure("[default\n");
        assertThatThrownBy(() -> Aws.of(null, null, Settings.DEFAULTS))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("line 1");
    }

    @Test
    void aDeniedKeyIsNamedInPlaceOfTheObject() {
        String key = TestAccount.arn("kms", "key/12-ab");
        Denials denials = new Denials();

        assertThatThrownBy(() -> denials.guard(
                        "s3:GetObject",
                        "s3://logs/",
                        refused(
                                "AccessDenied",
                                "User: x is not authorized to perform: kms:Decrypt on resource: " + key + " because")))
                .isInstanceOf(DeniedException.class)
                .hasMessageContaining("kmsKeys");
        assertThatThrownBy(() -> denials.guard("s3:GetObject", "s3://logs/", refused("ExpiredToken", "")))
                .isInstanceOf(AwsServiceException.class);
        assertThat(denials.drain()).containsExactly(new Denial("kms:Decrypt", key));
    }

    @Test
    void lakeFormationsRefusalNamesItsOwnGrant() {
        assertThatThrownBy(() -> new Denials()
                        .guard(
                                "glue:GetTable",
                                "sales.orders",
                                refused(
                                        "AccessDeniedException",
                                        "Insufficient Lake Formation permission(s) on orders")))
                .isInstanceOf(DeniedException.class)
                .hasMessageContaining("Lake Formation's DESCRIBE on sales.orders");
    }

    @Test
    void aCachedAnswerIsAskedForAgainOnceItIsOld() {
        Cache<Integer> kept = new Cache<>(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), Duration.ofSeconds(1));
        Cache<Integer> expired = new Cache<>(Clock.fixed(Instant.EPOCH, ZoneOffset.UTC), Duration.ZERO);
        Stream.of(kept, expired).forEach(cache -> cache.put("job", 1));

        assertThat(kept.get("job", () -> 2)).isEqualTo(1);
        assertThat(kept.get("job", value -> value > 1, () -> 2)).isEqualTo(2);
        assertThat(expired.get("job", () -> 2)).isEqualTo(2);
    }

    private static Supplier<Object> refused(String code, String message) {
        return () -> {
            throw AwsServiceException.builder()
                    .awsErrorDetails(AwsErrorDetails.builder()
                            .errorCode(code)
                            .errorMessage(message)
                            .build())
                    .build();
        };
    }

    private void configure(String text) throws IOException {
        System.setProperty(
                "aws.configFile",
                Files.writeString(folder.resolve("config"), text).toString());
        System.setProperty("aws.endpointUrl", account.endpoint().toString());
    }
}
