import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.BufferedReader;
import java.io.File;
import java.io.InputStreamReader;
import java.lang.reflect.Proxy;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.nifi.admin.service.AuditService;
import org.apache.nifi.authorization.Authorizer;
import org.apache.nifi.bundle.Bundle;
import org.apache.nifi.bundle.BundleCoordinate;
import org.apache.nifi.bundle.BundleDetails;
import org.apache.nifi.components.validation.ValidationStatus;
import org.apache.nifi.connectable.Connection;
import org.apache.nifi.controller.FlowController;
import org.apache.nifi.controller.ProcessorNode;
import org.apache.nifi.controller.queue.FlowFileQueue;
import org.apache.nifi.controller.repository.FlowFileEvent;
import org.apache.nifi.controller.repository.metrics.RingBufferEventRepository;
import org.apache.nifi.controller.status.history.VolatileComponentStatusRepository;
import org.apache.nifi.encrypt.PropertyEncryptorBuilder;
import org.apache.nifi.events.VolatileBulletinRepository;
import org.apache.nifi.groups.ProcessGroup;
import org.apache.nifi.nar.ExtensionManagerHolder;
import org.apache.nifi.nar.StandardExtensionDiscoveringManager;
import org.apache.nifi.registry.VariableRegistry;
import org.apache.nifi.util.NiFiProperties;

/** Runs NiFi's flow controller, and answers each line of JSON with another; see nifi.go. */
public class Controller {
    public record Count(long in, long out) {
        Count plus(Count other) {
            return new Count(in + other.in, out + other.out);
        }
    }

    private static final BundleCoordinate BUNDLE = new BundleCoordinate("default", "system", "unversioned");

    private final Map<String, Count> counts = new ConcurrentHashMap<>();
    private final FlowController controller;
    private ProcessGroup group;

    public static void main(String[] args) {
        var answers = System.out;
        System.setOut(System.err);
        try {
            var json = new ObjectMapper();
            var nifi = new Controller();
            var requests = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
            for (String line; (line = requests.readLine()) != null; ) {
                var request = json.readTree(line);
                var argument = request.get("argument");
                Object answer = null;
                switch (request.get("verb").asText()) {
                    case "load" -> nifi.load(argument);
                    case "start" -> start(nifi.group.findAllProcessors(), argument);
                    case "drain" -> nifi.drain();
                    case "clear" -> answer = nifi.clear(argument);
                    default -> answer = nifi.countsByName();
                }
                answers.println(json.writeValueAsString(answer));
            }
        } catch (Throwable thrown) {
            thrown.printStackTrace();
        }
        Runtime.getRuntime().halt(0);
    }

    Controller() throws Exception {
        var properties = NiFiProperties.createBasicNiFiProperties("conf/nifi.properties", Map.of(
            "nifi.web.https.port", "",
            "nifi.remote.input.http.enabled", "false",
            "nifi.remote.input.secure", "false",
            "nifi.security.keystore", "",
            "nifi.security.keystoreType", "",
            "nifi.security.truststore", "",
            "nifi.security.truststoreType", "",
            // The archive is limited by the disk's share in use, and stalls NiFi on one half full.
            "nifi.content.repository.archive.enabled", "false",
            "nifi.queue.swap.threshold", "10000000",
            "nifi.provenance.repository.max.storage.size", "2 GB"));
        var extensions = discoverExtensions();
        // NiFi's own totals cover only the last five minutes.
        var events = new RingBufferEventRepository(5) {
            @Override
            public void updateRepository(FlowFileEvent event, String id) {
                super.updateRepository(event, id);
                counts.merge(id, new Count(event.getFlowFilesIn(), event.getFlowFilesOut()), Count::plus);
            }
        };
        var encryptor = new PropertyEncryptorBuilder(UUID.randomUUID().toString()).setAlgorithm("NIFI_PBKDF2_AES_GCM_256").build();
        controller = FlowController.createStandaloneInstance(events, properties, unused(Authorizer.class), unused(AuditService.class),
            encryptor, new VolatileBulletinRepository(), VariableRegistry.EMPTY_REGISTRY, extensions, new VolatileComponentStatusRepository(properties));
        controller.initializeFlow();
        controller.onFlowInitialized(true);
    }

    private static StandardExtensionDiscoveringManager discoverExtensions() throws Exception {
        var services = Files.createDirectories(Path.of("conf/META-INF/services"));
        Files.writeString(services.resolve("org.apache.nifi.processor.Processor"), SetAttributes.class.getName());
        Files.write(services.resolve("org.apache.nifi.controller.ControllerService"), FlowImport.STAND_INS.values());
        var details = new BundleDetails.Builder().coordinate(BUNDLE).workingDir(new File(".")).build();
        var extensions = new StandardExtensionDiscoveringManager();
        extensions.discoverExtensions(new Bundle(details, ClassLoader.getSystemClassLoader()), Set.of());
        ExtensionManagerHolder.init(extensions);
        return extensions;
    }

    /** Stands for a service that only the web server calls. */
    private static <T> T unused(Class<T> service) {
        return service.cast(Proxy.newProxyInstance(service.getClassLoader(), new Class<?>[] {service}, (proxy, method, args) -> {
            throw new UnsupportedOperationException(method.toString());
        }));
    }

    void load(JsonNode flow) throws Exception {
        if (group != null) { // or NiFi goes on validating them
            group.findAllProcessors().forEach(p -> p.getProcessGroup().disableProcessor(p));
        }
        StandIns.cached.clear();
        var root = controller.getFlowManager().getRootGroup();
        group = controller.getFlowManager().createProcessGroup(UUID.randomUUID().toString());
        group.setName(group.getIdentifier());
        group.setParent(root);
        root.addProcessGroup(group);
        var bundle = new org.apache.nifi.flow.Bundle(BUNDLE.getGroup(), BUNDLE.getId(), BUNDLE.getVersion());
        group.updateFlow(FlowImport.read(flow.get("definition"), flow.get("names"), bundle), group.getIdentifier(), false, true, true);
        for (var service : group.findAllControllerServices()) {
            service.performValidation();
            controller.getControllerServiceProvider().enableControllerService(service).get(1, TimeUnit.MINUTES);
        }
        for (var processor : group.findAllProcessors()) {
            // The two lines differ in some relationships.
            processor.setAutoTerminatedRelationships(processor.getRelationships().stream()
                .filter(r -> processor.getConnections(r).isEmpty()).collect(Collectors.toSet()));
            if (processor.performValidation() != ValidationStatus.VALID) {
                throw new IllegalArgumentException(processor.getName() + " is invalid: " + processor.getValidationErrors());
            }
        }
    }

    long clear(JsonNode backlog) throws Exception {
        var processors = new ArrayList<ProcessorNode>();
        for (var name : backlog.get("processors")) {
            processors.add(group.findAllProcessors().stream().filter(p -> p.getName().equals(name.asText())).findFirst().orElseThrow());
        }
        var first = processors.getFirst();
        var queues = processors.stream().flatMap(p -> p.getIncomingConnections().stream()).map(Connection::getFlowFileQueue).toList();
        var flowFiles = queues.isEmpty() ? null : Backlog.make(controller, backlog);
        start(processors, backlog);
        long began = System.nanoTime();
        if (!queues.isEmpty()) {
            queues.getFirst().putAll(flowFiles);
        }
        while (!counts.containsKey(first.getIdentifier()) || !queues.stream().allMatch(FlowFileQueue::isEmpty)) {
            if (System.nanoTime() - began > TimeUnit.MINUTES.toNanos(2)) {
                throw new IllegalStateException("the backlog was not cleared in two minutes");
            }
            Thread.sleep(2);
        }
        long elapsed = System.nanoTime() - began;
        stop(processors);
        return elapsed;
    }

    private static void start(List<ProcessorNode> processors, JsonNode tuning) throws Exception {
        for (var processor : processors) {
            if (!processor.isTriggeredSerially()) {
                processor.setMaxConcurrentTasks(tuning.get("tasks").asInt());
            }
            if (processor.isSessionBatchingSupported()) {
                processor.setRunDuration(tuning.get("runDuration").asLong(), TimeUnit.NANOSECONDS);
            }
            processor.performValidation();
            processor.getProcessGroup().startProcessor(processor, true).get(1, TimeUnit.MINUTES);
        }
    }

    void drain() throws Exception {
        stop(group.findAllProcessors().stream().filter(p -> !p.hasIncomingConnection()).toList());
        long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
        // A FlowFile can slip behind one look over the queues, so the counts must stand still too.
        while (!queuesAreEmpty()) {
            if (System.nanoTime() > deadline) {
                throw new IllegalStateException("the queues did not empty in a minute");
            }
            Thread.sleep(20);
        }
        stop(group.findAllProcessors());
    }

    private boolean queuesAreEmpty() throws InterruptedException {
        var before = Map.copyOf(counts);
        boolean empty = group.findAllConnections().stream().allMatch(c -> c.getFlowFileQueue().isEmpty());
        Thread.sleep(100);
        return empty && before.equals(counts);
    }

    private static void stop(List<ProcessorNode> processors) throws Exception {
        for (var processor : processors) {
            processor.getProcessGroup().stopProcessor(processor).get(1, TimeUnit.MINUTES);
        }
    }

    Map<String, Count> countsByName() {
        var byName = new HashMap<String, Count>();
        for (var funnel : group.getFunnels()) {
            byName.put("Failed", new Count(funnel.getIncomingConnections().stream().mapToInt(c -> c.getFlowFileQueue().size().getObjectCount()).sum(), 0));
        }
        for (var processor : group.findAllProcessors()) {
            byName.put(processor.getName(), counts.getOrDefault(processor.getIdentifier(), new Count(0, 0)));
        }
        return byName;
    }
}
