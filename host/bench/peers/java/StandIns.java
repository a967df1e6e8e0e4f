import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.nifi.annotation.lifecycle.OnEnabled;
import org.apache.nifi.components.ConfigurableComponent;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.controller.ConfigurationContext;
import org.apache.nifi.distributed.cache.client.AtomicCacheEntry;
import org.apache.nifi.distributed.cache.client.AtomicDistributedMapCacheClient;
import org.apache.nifi.distributed.cache.client.Deserializer;
import org.apache.nifi.distributed.cache.client.Serializer;
import org.apache.nifi.http.HttpContextMap;
import org.apache.nifi.lookup.StringLookupService;

/** Plain maps in place of the services whose jars are not on every mirror, so that their processors can be asked. */
public class StandIns {
    static final Map<String, byte[]> cached = new ConcurrentHashMap<>();

    /** Gives null for a type that has none. */
    static ConfigurableComponent of(String type) {
        return switch (type.substring(type.lastIndexOf('.') + 1)) {
            case "MapCacheClientService" -> new MapCache();
            case "SimpleKeyValueLookupService" -> new Lookup();
            case "StandardHttpContextMap" -> Contexts.create();
            default -> null;
        };
    }

    abstract static class AnySettings extends AbstractControllerService {
        @Override
        protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
            return new PropertyDescriptor.Builder().name(name).dynamic(true).addValidator(Validator.VALID).build();
        }
    }

    /** It goes by reflection, as the two releases have their servlets in different packages. */
    static class Contexts {
        private static final Map<String, Object[]> waiting = new ConcurrentHashMap<>();

        static ConfigurableComponent create() {
            var service = new AnySettings() {};
            return (ConfigurableComponent) Proxy.newProxyInstance(StandIns.class.getClassLoader(), new Class<?>[] {HttpContextMap.class},
                (proxy, method, args) -> switch (method.getName()) {
                    case "register" -> waiting.put((String) args[0], args) == null;
                    case "getResponse" -> waiting.containsKey(args[0]) ? waiting.get(args[0])[2] : null;
                    case "complete" -> call(waiting.remove(args[0]), 3, "complete");
                    case "getRequestTimeout" -> 60_000L;
                    default -> method.invoke(service, args);
                });
        }

        static void expire() throws Exception {
            for (var id : waiting.keySet()) {
                var registered = waiting.remove(id);
                call(registered, 2, "setStatus", 503);
                call(registered, 2, "flushBuffer");
                call(registered, 3, "complete");
            }
        }

        private static Object call(Object[] registered, int index, String name, Object... args) throws Exception {
            var register = Stream.of(HttpContextMap.class.getMethods()).filter(m -> m.getName().equals("register")).findFirst().orElseThrow();
            return Stream.of(register.getParameterTypes()[index].getMethods())
                .filter(m -> m.getName().equals(name) && m.getParameterCount() == args.length).findFirst().orElseThrow().invoke(registered[index], args);
        }
    }

    public static class Lookup extends AnySettings implements StringLookupService {
        private Map<String, String> values;

        @OnEnabled
        public void enable(ConfigurationContext context) {
            values = context.getAllProperties();
        }

        public Optional<String> lookup(Map<String, Object> coordinates) {
            return Optional.ofNullable(coordinates.get("key")).map(key -> values.get(key.toString()));
        }

        public Set<String> getRequiredKeys() {
            return Set.of("key");
        }
    }

    public static class MapCache extends AnySettings implements AtomicDistributedMapCacheClient<byte[]> {
        private static <T> byte[] bytes(T value, Serializer<T> serializer) throws IOException {
            var out = new ByteArrayOutputStream();
            serializer.serialize(value, out);
            return out.toByteArray();
        }

        private static <K> String name(K key, Serializer<K> keys) throws IOException {
            return Base64.getEncoder().encodeToString(bytes(key, keys));
        }

        /** NiFi's server answers a missing key with no bytes. */
        private static <V> V read(byte[] stored, Deserializer<V> values) throws IOException {
            return values.deserialize(stored == null ? new byte[0] : stored);
        }

        public <K, V> boolean putIfAbsent(K key, V value, Serializer<K> keys, Serializer<V> values) throws IOException {
            return cached.putIfAbsent(name(key, keys), bytes(value, values)) == null;
        }

        public <K, V> V getAndPutIfAbsent(K key, V value, Serializer<K> keys, Serializer<V> values, Deserializer<V> reader) throws IOException {
            return read(cached.putIfAbsent(name(key, keys), bytes(value, values)), reader);
        }

        public <K> boolean containsKey(K key, Serializer<K> keys) throws IOException {
            return cached.containsKey(name(key, keys));
        }

        public <K, V> void put(K key, V value, Serializer<K> keys, Serializer<V> values) throws IOException {
            cached.put(name(key, keys), bytes(value, values));
        }

        public <K, V> V get(K key, Serializer<K> keys, Deserializer<V> reader) throws IOException {
            return read(cached.get(name(key, keys)), reader);
        }

        public <K> boolean remove(K key, Serializer<K> keys) throws IOException {
            return cached.remove(name(key, keys)) != null;
        }

        public long removeByPattern(String pattern) {
            throw new UnsupportedOperationException();
        }

        public <K, V> AtomicCacheEntry<K, V, byte[]> fetch(K key, Serializer<K> keys, Deserializer<V> reader) throws IOException {
            var stored = cached.get(name(key, keys));
            return stored == null ? null : new AtomicCacheEntry<>(key, read(stored, reader), stored);
        }

        public <K, V> boolean replace(AtomicCacheEntry<K, V, byte[]> entry, Serializer<K> keys, Serializer<V> values) throws IOException {
            put(entry.getKey(), entry.getValue(), keys, values);
            return true;
        }

        public void close() {}
    }
}
