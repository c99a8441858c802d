package dev.gluemeter.cli.local;

import dev.gluemeter.script.JobScript;
import dev.gluemeter.script.SyntaxNode;
import dev.gluemeter.spark.table.Lookup;
import dev.gluemeter.text.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds Glue scripts on disk, and the modules that they import. */
public final class ScriptFiles {
    private static final String OTHERS_CODE = "\\..+|node_modules|site-packages|venv|cdk\\.out|awsglue|pyspark";

    private final Map<Path, Optional<SyntaxNode>> modules = new HashMap<>();

    /** Gives each file that is named, and the Python and Scala files under each folder that use Glue or Spark. */
    public static List<Path> find(List<Path> given) {
        List<Path> scripts = new ArrayList<>();
        for (Path path : given) {
            if (!Files.exists(path)) {
                throw new BadInputException("There is no file or folder " + path + ".");
            }
            List<Path> found = Files.isDirectory(path) ? under(path) : List.of(path);
            found.stream().map(Path::normalize).forEach(scripts::add);
        }
        if (scripts.isEmpty()) {
            throw new BadInputException("No .py or .scala file there uses Glue or Spark.");
        }
        return scripts.stream().distinct().toList();
    }

    private static List<Path> under(Path folder) {
        List<Path> scripts = new ArrayList<>();
        try (Stream<Path> entries = Files.list(folder)) {
            for (Path entry : entries.sorted().toList()) {
                String name = entry.getFileName().toString();
                if (Files.isDirectory(entry) && !Files.isSymbolicLink(entry) && !name.matches(OTHERS_CODE)) {
                    scripts.addAll(under(entry));
                } else if ((name.endsWith(".py") || name.endsWith(".scala")) && Files.isRegularFile(entry)) {
                    // A file in UTF-16 is kept too, so that it is reported as one that does not parse.
                    if (Stream.of("awsglue", "pyspark", "GlueContext", "_dynamic_frame", "\0")
                            .anyMatch(read(entry)::contains)) {
                        scripts.add(entry);
                    }
                }
            }
        } catch (IOException | UncheckedIOException e) {
            throw new BadInputException("The folder " + folder + " cannot be read.", e);
        }
        return scripts;
    }

    public Lookup<JobScript> parse(Path script, Map<String, String> arguments) {
        return parse(script, read(script), arguments);
    }

    Lookup<JobScript> parse(Path script, String text, Map<String, String> arguments) {
        return JobScript.parse(text, arguments, module -> module(script, module));
    }

    /** Looks beside the script, and then in each folder above it as far as the root of its repository. */
    private Optional<SyntaxNode> module(Path script, String name) {
        if (name.startsWith("awsglue") || name.startsWith("pyspark")) {
            return Optional.empty(); // A repository may hold stand-ins for these, which would hide Spark's own calls.
        }
        String file = name.replaceFirst("^\\.+", "").replaceAll("\\W", "/") + ".py";
        for (Path folder = script.toAbsolutePath().getParent(); folder != null; folder = folder.getParent()) {
            Path candidate = Path.of(folder.toString(), file);
            if (Files.isRegularFile(candidate) && Files.isReadable(candidate)) {
                return modules.computeIfAbsent(candidate, path -> SyntaxNode.ofModule(read(path)));
            }
            if (Files.exists(folder.resolve(".git"))) {
                break;
            }
        }
        return Optional.empty();
    }

    static String read(Path file) {
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(4 * JobScript.MOST_BYTES + 1), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new BadInputException("The file " + file + " cannot be read.", e);
        }
    }
}
