package dev.gluemeter.cli.local;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.gluemeter.text.BadInputException;
import dev.gluemeter.text.Figures;
import dev.gluemeter.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A part of what an AWS CLI command printed. A value of the wrong kind is refused by name, never read as zero.
 *
 * @param command that prints such a file, for messages
 */
record SavedJson(Path file, String command, JsonNode node) {
    private static final long LARGEST_BYTES = 64_000_000;
    private static final double YEAR_3000 = 32_503_680_000.0;

    static SavedJson read(Path file, String command) {
        try {
            if (Files.size(file) > LARGEST_BYTES) {
                throw new BadInputException(file + " is over " + Figures.bytes(LARGEST_BYTES)
                        + ", too large to be the output of `" + command + "`.");
            }
            try (InputStream bytes = Files.newInputStream(file)) {
                return new SavedJson(
                        file,
                        command,
                        Json.MAPPER
                                .reader()
                                .with(
                                        DeserializationFeature.FAIL_ON_TRAILING_TOKENS,
                                        DeserializationFeature.FAIL_ON_READING_DUP_TREE_KEY)
                                .readTree(bytes));
            }
        } catch (JsonProcessingException e) {
            // Jackson's own message quotes the file, whose arguments may hold a password.
            String where = e.getLocation() == null
                    ? ""
                    : " at line " + e.getLocation().getLineNr() + ", column "
                            + e.getLocation().getColumnNr();
            throw new BadInputException(
                    file + " is not one valid JSON document" + where + ". Save the output of `" + command
                            + " --output json` as it is.",
                    e);
        } catch (NoSuchFileException e) {
            throw new BadInputException(file + " does not exist.", e);
        } catch (IOException e) {
            throw new BadInputException(file + " cannot be read: " + e.getMessage(), e);
        }
    }

    /** The field's value, or this where the user's {@code --query} has already picked it. */
    SavedJson inside(String field) {
        return node.has(field) ? at(field) : this;
    }

    SavedJson at(String field) {
        return new SavedJson(file, command, node.path(field));
    }

    /** The items of a list, or this alone. */
    List<SavedJson> items() {
        return node.isArray()
                ? node.valueStream()
                        .map(item -> new SavedJson(file, command, item))
                        .toList()
                : List.of(this);
    }

    @Nullable
    String text(String field) {
        JsonNode value = node.path(field);
        if (value.isContainerNode()) {
            throw refusal("has a list or an object as its " + field);
        }
        return value.isMissingNode() || value.isNull() || value.asText().isBlank()
                ? null
                : value.asText().strip();
    }

    String required(String field) {
        String text = text(field);
        if (text == null) {
            throw refusal("has no " + field);
        }
        return text;
    }

    @Nullable
    Double number(String field) {
        String text = text(field);
        return text == null ? null : number(field, text);
    }

    double number(String field, String text) {
        if (!text.matches("\\d{1,13}(\\.\\d+)?([eE][-+]?\\d)?")) {
            throw refusal("has '" + text + "' as its " + field + ", which must be a number of 0 or more");
        }
        return Double.parseDouble(text);
    }

    @Nullable
    Integer whole(String field) {
        Double number = number(field);
        if (number != null && number != number.intValue()) {
            throw refusal("has '" + text(field) + "' as its " + field + ", which must be a whole number");
        }
        return number == null ? null : number.intValue();
    }

    @Nullable
    Instant time(String field) {
        String text = text(field);
        return text == null ? null : time(field, text);
    }

    /** Version 2 of the AWS CLI prints ISO 8601, version 1 epoch seconds, boto3 a space for the T, and strftime +0000. */
    Instant time(String field, String text) {
        try {
            return OffsetDateTime.parse(text.replace(' ', 'T').replaceFirst("([+-]\\d\\d)(\\d\\d)$", "$1:$2"))
                    .toInstant();
        } catch (DateTimeParseException e) {
            if (text.matches("[\\d.E]+") && number(field, text) < YEAR_3000) {
                return Instant.ofEpochMilli(Math.round(number(field, text) * 1000));
            }
            throw refusal("has '" + text + "' as its " + field
                    + ", which must be a time with its zone, such as 2026-03-01T09:30:00+00:00");
        }
    }

    Map<String, String> strings(String field) {
        return node.path(field)
                .propertyStream()
                .collect(Collectors.toMap(
                        Map.Entry::getKey, entry -> entry.getValue().asText()));
    }

    BadInputException refusal(String problem) {
        return new BadInputException(file + " " + problem + ". It should hold the output of `" + command + "`.");
    }
}
