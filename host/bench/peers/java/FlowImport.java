import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.Map;
import org.apache.nifi.flow.Bundle;
import org.apache.nifi.flow.VersionedExternalFlow;
import org.apache.nifi.flow.VersionedProcessGroup;
import org.apache.nifi.mock.MockProcessorInitializationContext;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshot;

/** Reads a NiFi 2 flow definition for the 1.x controller, whose types are all in one bundle. */
class FlowImport {
    static VersionedExternalFlow read(JsonNode definition, Bundle bundle) throws Exception {
        // NiFi's own upload ignores unknown fields too.
        var snapshot = new ObjectMapper().disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .treeToValue(definition, RegisteredFlowSnapshot.class);
        adapt(snapshot.getFlowContents(), bundle);
        var flow = new VersionedExternalFlow();
        flow.setFlowContents(snapshot.getFlowContents());
        flow.setParameterContexts(snapshot.getParameterContexts());
        flow.setParameterProviders(Map.of());
        flow.setExternalControllerServices(Map.of());
        return flow;
    }

    private static void adapt(VersionedProcessGroup group, Bundle bundle) throws Exception {
        for (var processor : group.getProcessors()) {
            processor.setBundle(bundle);
            if (processor.getType().endsWith(".UpdateAttribute")) {
                processor.setType(SetAttributes.class.getName());
            }
            // What 2.x names a property, 1.x mostly displays it as.
            var properties = new HashMap<>(processor.getProperties());
            var instance = (Processor) Class.forName(processor.getType()).getConstructor().newInstance();
            instance.initialize(new MockProcessorInitializationContext());
            for (var descriptor : instance.getPropertyDescriptors()) {
                if (properties.containsKey(descriptor.getDisplayName())) {
                    properties.put(descriptor.getName(), properties.remove(descriptor.getDisplayName()));
                }
            }
            processor.setProperties(properties);
            processor.setPropertyDescriptors(Map.of());
        }
        for (var child : group.getProcessGroups()) {
            adapt(child, bundle);
        }
    }
}
