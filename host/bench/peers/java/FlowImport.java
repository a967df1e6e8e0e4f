import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.StreamSupport;
import org.apache.nifi.components.ConfigurableComponent;
import org.apache.nifi.flow.Bundle;
import org.apache.nifi.flow.VersionedConfigurableExtension;
import org.apache.nifi.flow.VersionedExternalFlow;
import org.apache.nifi.flow.VersionedProcessGroup;
import org.apache.nifi.mock.MockProcessorInitializationContext;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshot;

/** Reads a NiFi 2 flow definition for the 1.x controller, whose types are all in one bundle. */
class FlowImport {
    static final Map<String, String> STAND_INS = Map.of(
        "DistributedMapCacheClientService", StandIns.MapCache.class.getName(),
        "SimpleKeyValueLookupService", StandIns.Lookup.class.getName(),
        "StandardHttpContextMap", RequestMap.class.getName());

    static VersionedExternalFlow read(JsonNode definition, JsonNode names, Bundle bundle) throws Exception {
        // NiFi's own upload ignores unknown fields too.
        var snapshot = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .treeToValue(definition, RegisteredFlowSnapshot.class);
        adapt(snapshot.getFlowContents(), names, bundle);
        var flow = new VersionedExternalFlow();
        flow.setFlowContents(snapshot.getFlowContents());
        flow.setParameterContexts(snapshot.getParameterContexts());
        flow.setParameterProviders(Map.of());
        flow.setExternalControllerServices(Map.of());
        return flow;
    }

    private static void adapt(VersionedProcessGroup group, JsonNode names, Bundle bundle) throws Exception {
        for (var processor : group.getProcessors()) {
            if (processor.getType().endsWith(".UpdateAttribute")) {
                processor.setType(SetAttributes.class.getName());
            }
            adapt(processor, names, bundle);
        }
        for (var service : group.getControllerServices()) {
            service.setType(STAND_INS.getOrDefault(service.getType().replaceAll(".*\\.", ""), service.getType()));
            adapt(service, names, bundle);
        }
        for (var child : group.getProcessGroups()) {
            adapt(child, names, bundle);
        }
    }

    private static void adapt(VersionedConfigurableExtension extension, JsonNode names, Bundle bundle) throws Exception {
        var instance = (ConfigurableComponent) Class.forName(extension.getType()).getConstructor().newInstance();
        if (instance instanceof Processor processor) {
            processor.initialize(new MockProcessorInitializationContext());
        }
        var properties = new HashMap<>(extension.getProperties());
        for (var descriptor : instance.getPropertyDescriptors()) {
            for (var synonyms : names.path(extension.getType())) {
                var all = StreamSupport.stream(synonyms.spliterator(), false).map(JsonNode::asText).toList();
                if (all.contains(descriptor.getName())) {
                    all.stream().filter(properties::containsKey).findFirst().ifPresent(name -> properties.put(descriptor.getName(), properties.remove(name)));
                }
            }
        }
        extension.setBundle(bundle);
        extension.setProperties(properties);
        extension.setPropertyDescriptors(Map.of());
    }
}
