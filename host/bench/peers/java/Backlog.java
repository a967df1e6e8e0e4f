import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.nifi.controller.FlowController;
import org.apache.nifi.controller.repository.FlowFileRecord;
import org.apache.nifi.controller.repository.StandardFlowFileRecord;

/** Makes FlowFiles outside any session, so that no work on their provenance is left to slow what is timed. */
class Backlog {
    static List<FlowFileRecord> make(FlowController controller, JsonNode backlog) throws Exception {
        var content = controller.getRepositoryContextFactory().getContentRepository();
        var claim = content.create(false);
        long size = content.importFrom(Path.of(backlog.get("file").asText()), claim);
        var attributes = new HashMap<>(Map.of("path", "./"));
        backlog.get("attributes").fields().forEachRemaining(a -> attributes.put(a.getKey(), a.getValue().asText()));
        var flowFiles = new ArrayList<FlowFileRecord>();
        for (int i = 0; i < backlog.get("copies").asInt(); i++) {
            if (i > 0) {
                content.incrementClaimaintCount(claim);
            }
            var uuid = UUID.randomUUID().toString();
            flowFiles.add(new StandardFlowFileRecord.Builder().id(controller.getRepositoryContextFactory().getFlowFileRepository().getNextFlowFileSequence())
                .addAttributes(attributes).addAttribute("uuid", uuid).addAttribute("filename", uuid).contentClaim(claim).size(size).build());
        }
        return flowFiles;
    }
}
