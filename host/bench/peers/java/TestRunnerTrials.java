import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.apache.nifi.processor.Processor;
import org.apache.nifi.util.MockProcessContext;
import org.apache.nifi.util.TestRunners;

/** Answers a JSON list of trials with a list of outcomes; see try.go. */
public class TestRunnerTrials {
    public record Item(String relationship, Map<String, String> attributes, byte[] content) {}

    public record Trial(String type, Map<String, String> properties, List<Item> inputs) {}

    public record Outcome(List<Item> outputs, String invalid, String error) {}

    public static void main(String[] args) throws Exception {
        var answers = System.out;
        System.setOut(System.err);
        var json = new ObjectMapper();
        var outcomes = new ArrayList<Outcome>();
        for (var trial : json.readValue(System.in, Trial[].class)) {
            outcomes.add(run(trial));
        }
        json.writeValue(answers, outcomes);
        System.exit(0);
    }

    static Outcome run(Trial trial) throws Exception {
        var processor = (Processor) Class.forName(trial.type()).getConstructor().newInstance();
        var runner = TestRunners.newTestRunner(processor);
        runner.setValidateExpressionUsage(false);
        Objects.requireNonNullElse(trial.properties(), Map.<String, String>of()).forEach((name, value) ->
            runner.setProperty(processor.getPropertyDescriptors().stream()
                .filter(d -> d.getDisplayName().equals(name)).map(d -> d.getName()).findFirst().orElse(name), value));
        var problems = ((MockProcessContext) runner.getProcessContext()).validate().stream().filter(r -> !r.isValid()).toList();
        if (!problems.isEmpty()) {
            return new Outcome(null, problems.toString(), null);
        }

        var inputs = Objects.requireNonNullElse(trial.inputs(), List.<Item>of());
        for (var input : inputs) {
            runner.enqueue(Objects.requireNonNullElse(input.content(), new byte[0]), Objects.requireNonNullElse(input.attributes(), Map.of()));
        }
        String error = null;
        try {
            runner.run(Math.max(1, inputs.size()));
        } catch (AssertionError | RuntimeException thrown) {
            error = thrown.toString();
        }
        var outputs = new ArrayList<Item>();
        for (var relationship : new TreeSet<>(processor.getRelationships())) {
            for (var output : runner.getFlowFilesForRelationship(relationship)) {
                outputs.add(new Item(relationship.getName(), output.getAttributes(), output.toByteArray()));
            }
        }
        return new Outcome(outputs, null, error);
    }
}
