import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.FutureTask;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.nifi.annotation.behavior.InputRequirement;
import org.apache.nifi.annotation.lifecycle.OnConfigurationRestored;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.ConfigurableComponent;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.ProcessSessionFactory;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.processor.Relationship;
import org.apache.nifi.processor.util.bin.BinFiles;
import org.apache.nifi.util.LogMessage;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.ReflectionUtils;
import org.apache.nifi.util.TestRunner;
import org.apache.nifi.util.TestRunners;

/** Runs one processor at a time in NiFi's test runner, at the word of nifi_test.go. */
public class Driver {
    record Item(String relationship, Map<String, String> attributes, byte[] content, boolean penalized) {}

    record Outcome(List<Item> outputs, int queued, List<String> logged) {}

    record Property(String name, String initial, List<String> allowed, boolean required, boolean sensitive, String scope) {}

    record Declaration(String input, List<String> relationships, List<Property> properties) {}

    record Component(String[] types, List<Setting> settings) {}

    record Setting(List<String> names, String value, Component service) {}

    private final ObjectMapper json = new ObjectMapper();
    private TestRunner runner;
    private boolean started;
    private int queued;
    private ServerSocket bridge;
    private Sockets.Sink sink;
    /** Runs the HandleHttpRequest that feeds the processor, if there is one. */
    private Driver front;

    public static void main(String[] args) throws Exception {
        var answers = System.out;
        System.setOut(System.err);
        Thread.currentThread().setUncaughtExceptionHandler((thread, thrown) -> {
            thrown.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        var driver = new Driver();
        var calls = driver.json.readerFor(JsonNode.class).<JsonNode>readValues(System.in);
        while (calls.hasNext()) {
            var call = calls.next();
            answers.write(driver.json.writeValueAsBytes(driver.answer(call.get("verb").asText(), call.get("argument"))));
            answers.println();
        }
        Runtime.getRuntime().halt(0);
    }

    private Object answer(String verb, JsonNode argument) throws Exception {
        return switch (verb) {
            case "describe" -> describe((Processor) create(json.treeToValue(argument, String[].class)));
            case "open" -> open(json.treeToValue(argument, Component.class));
            case "feed" -> feed(json.treeToValue(argument, Item.class));
            case "feedTogether" -> feedTogether(json.treeToValue(argument, Item[].class));
            case "forget" -> forget();
            case "trigger" -> trigger();
            case "exchange" -> exchange(argument.get("port").asInt(), argument.get("request").binaryValue());
            case "bridge" -> bridge(argument.get("port").asInt(), argument.get("path").asText());
            case "send" -> send(argument.get("network").asText(), argument.get("port").asInt(), json.treeToValue(argument.get("messages"), byte[][].class));
            case "sink" -> (sink = new Sockets.Sink(argument.get("network").asText(), argument.get("port").asInt())) != null;
            case "sunk" -> sink.heard();
            case "serve" -> serve(json.treeToValue(argument, Component.class));
            case "finish" -> finish();
            default -> throw new IllegalArgumentException(verb);
        };
    }

    private static ConfigurableComponent create(String[] types) throws ReflectiveOperationException {
        for (var type : types) {
            if (Driver.class.getResource("/" + type.replace('.', '/') + ".class") != null) {
                return (ConfigurableComponent) Class.forName(type).getConstructor().newInstance();
            }
        }
        return Objects.requireNonNull(StandIns.of(types[0]), types[0] + ": add its jar to pom.xml");
    }

    private static Declaration describe(Processor processor) {
        var requirement = processor.getClass().getAnnotation(InputRequirement.class);
        var input = requirement == null ? "INPUT_ALLOWED" : requirement.value().name();
        TestRunners.newTestRunner(processor);
        return new Declaration(input, processor.getRelationships().stream().map(Relationship::getName).sorted().toList(),
            processor.getPropertyDescriptors().stream().map(Driver::describe).toList());
    }

    private static Property describe(PropertyDescriptor d) {
        var allowed = Objects.requireNonNullElse(d.getAllowableValues(), List.<AllowableValue>of());
        return new Property(d.getName(), d.getDefaultValue(), allowed.stream().map(AllowableValue::getValue).toList(),
            d.isRequired(), d.isSensitive(), d.getExpressionLanguageScope().name());
    }

    /** Says whether the settings are valid. As in NiFi's server, a validator that throws makes them invalid. */
    private boolean open(Component component) throws Exception {
        var processor = (Processor) create(component.types());
        runner = TestRunners.newTestRunner(processor);
        runner.setValidateExpressionUsage(false);
        runner.setNonLoopConnection(false);
        started = false;
        queued = 0;
        try {
            configure(processor, component, runner::setProperty);
            return ((MockProcessContext) runner.getProcessContext()).isValid();
        } catch (RuntimeException | AssertionError thrown) {
            System.err.println(thrown);
            return false;
        }
    }

    private void configure(ConfigurableComponent target, Component component, BiConsumer<String, String> set) throws Exception {
        var known = target.getPropertyDescriptors().stream().map(PropertyDescriptor::getName).toList();
        // What an added property may be can depend on the declared ones.
        Comparator<Setting> declaredFirst = Comparator.comparing(setting -> setting.names().stream().noneMatch(known::contains));
        for (var setting : component.settings().stream().sorted(declaredFirst).toList()) {
            var name = setting.names().stream().filter(known::contains).findFirst().orElse(setting.names().getFirst());
            set.accept(name, setting.service() == null ? setting.value() : enable(setting.service()));
        }
    }

    /** Gives the service's id. */
    private String enable(Component component) throws Exception {
        var service = (ControllerService) create(component.types());
        var id = UUID.randomUUID().toString();
        runner.addControllerService(id, service);
        configure(service, component, (name, value) -> runner.setProperty(service, name, value));
        runner.assertValid(service);
        runner.enableControllerService(service);
        return id;
    }

    /** Takes away a FlowFile that the processor leaves queued, so that the next gets its turn. */
    private boolean feed(Item input) {
        runner.setNonLoopConnection(true);
        runner.enqueue(Objects.requireNonNullElse(input.content(), new byte[0]), input.attributes());
        trigger();
        if (!runner.isQueueEmpty()) {
            var session = runner.getProcessSessionFactory().createSession();
            var left = session.get(Integer.MAX_VALUE);
            queued += left.size();
            session.remove(left);
            session.commitAsync();
        }
        return true;
    }

    /** Queues them all first, and triggers often enough for each to have two turns. */
    private boolean feedTogether(Item[] inputs) {
        runner.setNonLoopConnection(true);
        for (var input : inputs) {
            runner.enqueue(Objects.requireNonNullElse(input.content(), new byte[0]), input.attributes());
        }
        for (int i = 0; i < 2 * inputs.length + 2; i++) {
            trigger();
        }
        return true;
    }

    private static boolean forget() {
        StandIns.cached.clear();
        return true;
    }

    /** As the server does, this logs what the processor throws, and goes on. */
    private boolean trigger() {
        var processor = runner.getProcessor();
        var context = runner.getProcessContext();
        try {
            if (!started) {
                ReflectionUtils.invokeMethodsWithAnnotation(OnConfigurationRestored.class, processor, context);
                ReflectionUtils.invokeMethodsWithAnnotation(OnScheduled.class, processor, context);
                started = true;
            }
            var taken = new ArrayList<Path>();
            processor.onTrigger(readingAnyProperty(context), sessions(taken));
            for (var source : taken) {
                Files.delete(source);
            }
        } catch (Exception thrown) {
            thrown.printStackTrace();
        }
        return true;
    }

    /** The server lets a processor read a property whose dependencies do not hold. The test runner throws. */
    private static ProcessContext readingAnyProperty(ProcessContext context) {
        return (ProcessContext) Proxy.newProxyInstance(Driver.class.getClassLoader(), new Class<?>[] {ProcessContext.class}, (proxy, method, args) -> {
            try {
                return method.invoke(context, args);
            } catch (InvocationTargetException thrown) {
                if (thrown.getCause() instanceof AssertionError && method.getName().equals("getProperty") && args[0] instanceof PropertyDescriptor d) {
                    var value = context.getProperties().get(d);
                    return context.newPropertyValue(value == null ? d.getDefaultValue() : value);
                }
                throw thrown.getCause();
            }
        });
    }

    /** FlowFiles move only between the test runner's own sessions, so a processor that bins them gets those. */
    private ProcessSessionFactory sessions(List<Path> taken) {
        var plain = runner.getProcessSessionFactory();
        return runner.getProcessor() instanceof BinFiles ? plain : () -> notingImports(plain.createSession(), taken);
    }

    /** The server's session deletes an imported file on commit, unless asked to keep it. The test runner's never does. */
    private static ProcessSession notingImports(ProcessSession session, List<Path> taken) {
        return (ProcessSession) Proxy.newProxyInstance(Driver.class.getClassLoader(), new Class<?>[] {ProcessSession.class}, (proxy, method, args) -> {
            try {
                var result = method.invoke(session, args);
                if (method.getName().equals("importFrom") && args[0] instanceof Path source && args[1].equals(false)) {
                    taken.add(source);
                }
                return result;
            } catch (InvocationTargetException thrown) {
                throw thrown.getCause();
            }
        });
    }

    private byte[] exchange(int port, byte[] request) throws Exception {
        try (var socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            socket.setSoTimeout(10_000);
            socket.getOutputStream().write(request);
            var response = new FutureTask<>(socket.getInputStream()::readAllBytes);
            Thread.ofPlatform().start(response);
            while (!response.isDone() && (front != null || runner.getProcessor().getClass().getSimpleName().equals("HandleHttpRequest"))) {
                passRequests();
            }
            return response.get();
        } catch (ConnectException refused) {
            return new byte[0];
        }
    }

    /** A request that nothing answers expires at once. */
    private void passRequests() throws Exception {
        Thread.sleep(100); // NiFi 1 writes http.dispatcher.type only if it outruns its own server
        if (front == null) {
            trigger();
        } else {
            front.trigger();
            for (var request : front.runner.getFlowFilesForRelationship("success")) {
                var attributes = withServerDefaults(request.getAttributes());
                attributes.remove("uuid");
                feed(new Item(null, attributes, request.toByteArray(), false));
            }
            front.runner.clearTransferState();
        }
        StandIns.Contexts.expire();
    }

    private boolean serve(Component component) throws Exception {
        front = new Driver();
        return front.open(component) && front.trigger();
    }

    /** Triggers more often than a case has messages. */
    private boolean send(String network, int port, byte[][] messages) throws Exception {
        Sockets.send(network, port, messages);
        for (int i = 0; i < 30; i++) {
            trigger();
        }
        return true;
    }

    /** Passes a port's connections on to the case's server, which is outside this network. */
    private boolean bridge(int port, String path) throws IOException {
        if (bridge != null) {
            bridge.close();
        }
        var listener = bridge = new ServerSocket(port, 0, InetAddress.getLoopbackAddress());
        Thread.ofPlatform().start(() -> {
            try {
                while (true) {
                    var client = listener.accept();
                    var server = SocketChannel.open(UnixDomainSocketAddress.of(path));
                    pump(client.getInputStream(), Channels.newOutputStream(server), server);
                    pump(Channels.newInputStream(server), client.getOutputStream(), client);
                }
            } catch (IOException closed) {
                System.err.println(closed);
            }
        });
        return true;
    }

    private static void pump(InputStream from, OutputStream to, Closeable end) {
        Thread.ofPlatform().start(() -> {
            try (end) {
                from.transferTo(to);
            } catch (IOException closed) {
                System.err.println(closed);
            }
        });
    }

    private Outcome finish() {
        if (front != null) {
            front.finish();
            front = null;
        }
        runner.unSchedule();
        runner.stop();
        var outputs = new ArrayList<Item>();
        for (var relationship : new TreeSet<>(runner.getProcessor().getRelationships())) {
            for (var output : runner.getFlowFilesForRelationship(relationship)) {
                outputs.add(new Item(relationship.getName(), withServerDefaults(output.getAttributes()), output.toByteArray(), output.isPenalized()));
            }
        }
        var log = runner.getLogger();
        var logged = Stream.of(log.getTraceMessages(), log.getDebugMessages(), log.getInfoMessages(), log.getWarnMessages(), log.getErrorMessages())
            .flatMap(List::stream).map(Driver::text).toList();
        return new Outcome(outputs, queued + runner.getQueueSize().getObjectCount(), logged);
    }

    /** The test runner names a new FlowFile in a way of its own. */
    private static Map<String, String> withServerDefaults(Map<String, String> given) {
        var attributes = new HashMap<>(given);
        if (attributes.get("filename").endsWith(".mockFlowFile")) {
            attributes.put("filename", attributes.get("uuid"));
        }
        attributes.replace("path", "target", "./");
        // The server skips a null value, which these processors give for what is missing.
        attributes.entrySet().removeIf(a -> a.getValue() == null && a.getKey().matches("(syslog|http|execution)\\..*"));
        return attributes;
    }

    private static String text(LogMessage message) {
        return org.slf4j.helpers.MessageFormatter.arrayFormat(message.getMsg(), message.getArgs()).getMessage();
    }
}
