package dev.gluemeter.spark;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What has been worked out from one application, kept because many rules ask for the same. Threads may share it. */
public final class Views {
    private static final class KeptView {
        private @Nullable Object view;

        synchronized Object get(Supplier<?> maker) {
            if (view == null) {
                view = maker.get();
            }
            return view;
        }
    }

    private final Map<Class<?>, KeptView> asked = new ConcurrentHashMap<>();
    private final Map<Class<?>, Object> made = new ConcurrentHashMap<>();

    /** The view of this type, made once. The maker may itself ask for another view. A thread waits for one that is being made. */
    public <T> T of(Class<T> type, Supplier<T> maker) {
        Object view = made.get(type);
        if (view == null) {
            view = asked.computeIfAbsent(type, first -> new KeptView()).get(maker);
            made.put(type, view);
        }
        return type.cast(view);
    }
}
