package dev.gluemeter.spark;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** What has been worked out from one application, kept because many rules ask for the same. Threads may share it. */
public final class Views {
    private final Map<Class<?>, Lazy<?>> views = new ConcurrentHashMap<>();

    /** The view of this type, made once. The maker may itself ask for another view. */
    public <T> T of(Class<T> type, Supplier<T> maker) {
        Lazy<?> view = views.get(type);
        return type.cast((view != null ? view : views.computeIfAbsent(type, first -> new Lazy<>(maker))).get());
    }
}
