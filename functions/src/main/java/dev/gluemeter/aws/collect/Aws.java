package dev.gluemeter.aws.collect;

import dev.gluemeter.settings.Deployment;
import dev.gluemeter.settings.Settings;
import dev.gluemeter.text.BadInputException;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.arns.Arn;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.ProfileCredentialsProvider;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.SdkClient;
import software.amazon.awssdk.core.SdkSystemSetting;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.profiles.ProfileFile;
import software.amazon.awssdk.profiles.ProfileFileSystemSetting;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.cloudwatch.CloudWatchClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.glue.GlueClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.secretsmanager.SecretsManagerClient;
import software.amazon.awssdk.services.sns.SnsClient;
import software.amazon.awssdk.services.sqs.SqsClient;
import software.amazon.awssdk.services.sts.StsClient;
import software.amazon.awssdk.services.sts.auth.StsAssumeRoleCredentialsProvider;

/** One account and region. Each client is built when it is first used, and may be shared by threads. */
public final class Aws implements AutoCloseable {
    private final Region region;
    private final Consumer<AwsClientBuilder<?, ?>> access;
    private final GlueBudget budget;
    private final Denials denials = new Denials();
    private final SdkHttpClient http = UrlConnectionHttpClient.builder()
            .connectionTimeout(Duration.ofSeconds(5))
            .build();
    private final Map<Class<?>, SdkClient> shared = new ConcurrentHashMap<>();
    private final Queue<SdkClient> built = new ConcurrentLinkedQueue<>();

    /** Any ARN in the account. */
    private volatile @Nullable Arn owned;

    /** {@code access} gives each client its credentials and, if need be, its endpoint. */
    public Aws(Region region, Consumer<AwsClientBuilder<?, ?>> access, Settings settings) {
        this.region = region;
        this.access = access;
        this.budget = new GlueBudget(settings.glueCallsPerSecond());
    }

    /** Finds credentials and a region as the AWS CLI does: by option, then variable, then profile. */
    public static Aws of(@Nullable String profile, @Nullable String region, Settings settings) {
        ProfileFile profiles = profiles();
        String name = profile == null ? ProfileFileSystemSetting.AWS_PROFILE.getStringValueOrThrow() : profile;
        if (profiles.profile(name).isEmpty() && !name.equals("default")) {
            throw new BadInputException(
                    "There is no AWS profile named '" + name + "'. See `aws configure list-profiles`.");
        }
        String chosen = Optional.ofNullable(region)
                .or(SdkSystemSetting.AWS_REGION::getStringValue)
                .or(() -> Optional.ofNullable(System.getenv("AWS_DEFAULT_REGION")))
                .or(() -> profiles.profile(name).flatMap(found -> found.property("region")))
                .orElseThrow(() -> new BadInputException("No AWS region is set. Give --region, or set AWS_REGION."))
                .strip();
        if (!Deployment.isRegion(chosen)) {
            throw new BadInputException("'" + chosen + "' is not an AWS region, such as us-east-1.");
        }
        AwsCredentialsProvider credentials = profile == null
                ? DefaultCredentialsProvider.builder().build()
                : ProfileCredentialsProvider.create(profile);
        return new Aws(
                Region.of(chosen),
                client -> {
                    client.credentialsProvider(credentials);
                    client.overrideConfiguration(client.overrideConfiguration().toBuilder()
                            .defaultProfileName(name)
                            .build());
                },
                settings);
    }

    private static ProfileFile profiles() {
        try {
            return ProfileFile.defaultProfileFile();
        } catch (IllegalArgumentException e) {
            throw new BadInputException("Cannot read the AWS config or credentials file: " + e.getMessage(), e);
        }
    }

    /** The same region of another account, read through a role there. It has a budget of Glue calls of its own. */
    public Aws assuming(String owner, String role, Settings settings) {
        String arn = "arn:" + owned().partition() + ":iam::" + owner + ":role/" + role;
        AwsCredentialsProvider assumed = StsAssumeRoleCredentialsProvider.builder()
                .stsClient(sts())
                .refreshRequest(request -> request.roleArn(arn).roleSessionName("gluemeter"))
                .build();
        AwsCredentialsProvider credentials = () -> denials.guard("sts:AssumeRole", arn, assumed::resolveCredentials);
        return new Aws(region, access.andThen(client -> client.credentialsProvider(credentials)), settings);
    }

    private StsClient sts() {
        return shared(StsClient.class, () -> client(StsClient.builder()));
    }

    public String region() {
        return region.id();
    }

    public String account() {
        return owned().accountId().orElseThrow();
    }

    /** Tells of a resource in this account, so that STS need not be asked which account that is. */
    public void owns(String arn) {
        owned = Arn.fromString(arn);
    }

    /** STS needs no grant. It also names the partition, for which the SDK would load every service's endpoints. */
    private Arn owned() {
        if (owned == null) {
            owns(sts().getCallerIdentity().arn());
        }
        return Objects.requireNonNull(owned);
    }

    /** The ARN of a resource in this account and region. */
    public String arn(String service, String resource) {
        return arn(service, account(), resource);
    }

    public String arn(String service, String owner, String resource) {
        return String.join(":", "arn", owned().partition(), service, region(), owner, resource);
    }

    public Denials denials() {
        return denials;
    }

    /** Every request of this client, retries included, waits for its turn in the budget of Glue calls. */
    public GlueClient glue() {
        return shared(GlueClient.class, () -> client(GlueClient.builder().overrideConfiguration(budget::govern)));
    }

    /** This client follows a bucket to its own region. TLS guards the bytes, so a log is not checksummed a second time. */
    public S3Client s3() {
        return shared(
                S3Client.class,
                () -> client(S3Client.builder()
                        .crossRegionAccessEnabled(true)
                        .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)));
    }

    public CloudWatchClient cloudWatch() {
        return shared(CloudWatchClient.class, () -> client(CloudWatchClient.builder()));
    }

    public DynamoDbClient dynamoDb() {
        return shared(DynamoDbClient.class, () -> client(DynamoDbClient.builder()));
    }

    public SnsClient sns() {
        return shared(SnsClient.class, () -> client(SnsClient.builder()));
    }

    public SqsClient sqs() {
        return shared(SqsClient.class, () -> client(SqsClient.builder()));
    }

    public SecretsManagerClient secrets() {
        return shared(SecretsManagerClient.class, () -> client(SecretsManagerClient.builder()));
    }

    /** Builds a client of any service. Closing this object closes the client too. */
    public <B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>, C extends SdkClient> C client(B builder) {
        access.accept(builder.region(region).httpClient(http));
        C client = builder.build();
        built.add(client);
        return client;
    }

    @Override
    public void close() {
        built.forEach(SdkClient::close);
        http.close();
    }

    private <C extends SdkClient> C shared(Class<C> type, Supplier<C> client) {
        return type.cast(shared.computeIfAbsent(type, absent -> client.get()));
    }
}
