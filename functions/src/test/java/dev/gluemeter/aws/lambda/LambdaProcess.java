package dev.gluemeter.aws.lambda;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** The packaged jar in a process of its own, under AWS's runtime interface client. That runs on Linux only, and unpacks a library to a fixed path, so start only one at a time. */
public final class LambdaProcess implements AutoCloseable {
    /** Works from any module's folder. */
    public static final Path JAR = Path.of("..", "functions", "target", "gluemeter-lambda.jar");

    private static final String CLIENT = "com.amazonaws.services.lambda.runtime.api.client.AWSLambda";
    private static final String SERIALIZER = "com.amazonaws.services.lambda.runtime.serialization.PojoSerializer";
    private static final Duration TIMEOUT = Duration.ofMinutes(15);

    private record Reply(boolean failed, String body) {}

    private final BlockingQueue<String> events = new LinkedBlockingQueue<>();
    private final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Path output = Files.createTempFile("lambda", ".log");
    private final HttpServer runtimeApi;
    private final Process process;

    /** The environment is the whole of the process's. */
    public LambdaProcess(Path jar, Class<?> handler, Map<String, String> environment, String... jvmOptions)
            throws IOException {
        runtimeApi =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        runtimeApi.setExecutor(threads);
        runtimeApi.createContext("/2018-06-01/runtime/", this::serve);
        runtimeApi.start();

        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.add("--enable-native-access=ALL-UNNAMED"); // Or JDK 25 warns of the client's own library.
        command.addAll(List.of(jvmOptions));
        command.addAll(List.of(
                "-cp",
                String.join(File.pathSeparator, jar.toString(), jarOf(CLIENT), jarOf(SERIALIZER)),
                CLIENT,
                handler.getName() + "::handleRequest"));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().clear();
        builder.environment().putAll(environment);
        builder.environment()
                .put(
                        "AWS_LAMBDA_RUNTIME_API",
                        "127.0.0.1:" + runtimeApi.getAddress().getPort());
        process = builder.start();
    }

    /** Gives the handler's reply to one message from its queue. */
    public String deliver(String body) throws IOException, InterruptedException {
        return invoke(SqsBatch.of(1, body).json());
    }

    /** Gives the handler's reply, or fails with the process's output. */
    public String invoke(String event) throws IOException, InterruptedException {
        events.add(event);
        Instant deadline = Instant.now().plus(TIMEOUT);
        Reply reply = null;
        while (reply == null && process.isAlive() && Instant.now().isBefore(deadline)) {
            reply = replies.poll(1, TimeUnit.SECONDS);
        }
        if (reply == null || reply.failed()) {
            throw new IllegalStateException("The function failed: " + reply + "\n" + output());
        }
        return reply.body();
    }

    public String output() throws IOException {
        return Files.readString(output);
    }

    /** For its CPU time and memory. */
    public ProcessHandle handle() {
        return process.toHandle();
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            if (path.endsWith("/next")) {
                byte[] event = events.take().getBytes(StandardCharsets.UTF_8);
                var headers = exchange.getResponseHeaders();
                headers.set("Content-Type", "application/json"); // The client's native code crashes without one.
                headers.set("Lambda-Runtime-Invoked-Function-Arn", "arn:aws:lambda:us-east-1:111122223333:function:f");
                headers.set("Lambda-Runtime-Aws-Request-Id", UUID.randomUUID().toString());
                headers.set(
                        "Lambda-Runtime-Deadline-Ms",
                        Long.toString(Instant.now().plus(TIMEOUT).toEpochMilli()));
                exchange.sendResponseHeaders(200, event.length);
                exchange.getResponseBody().write(event);
            } else {
                replies.add(new Reply(
                        path.endsWith("/error"),
                        new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8)));
                exchange.sendResponseHeaders(202, -1);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static String jarOf(String className) {
        try {
            Class<?> type = Class.forName(className, false, LambdaProcess.class.getClassLoader());
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (ClassNotFoundException | URISyntaxException e) {
            throw new IllegalStateException("aws-lambda-java-runtime-interface-client must be on the class path", e);
        }
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        threads.shutdownNow();
        runtimeApi.stop(0);
        Files.delete(output);
    }
}
