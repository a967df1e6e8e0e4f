import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.List;
import java.util.Map;
import org.apache.nifi.attribute.expression.language.PreparedQuery;
import org.apache.nifi.attribute.expression.language.Query;
import org.apache.nifi.attribute.expression.language.StandardEvaluationContext;

/** Times prepared expressions; see expressions.go. */
public class ExpressionTimes {
    public record Job(List<String> texts, Map<String, String> attributes, long nanoseconds) {}

    public record Timing(String value, double nanoseconds) {}

    /** Keeps the compiler from dropping the work. */
    static volatile long characters;

    public static void main(String[] args) throws Exception {
        var json = new ObjectMapper();
        var job = json.readValue(System.in, Job.class);
        var queries = job.texts().stream().map(Query::prepare).toList();
        queries.forEach(query -> time(query, job));
        json.writeValue(System.out, queries.stream().map(query -> time(query, job)).toList());
    }

    static Timing time(PreparedQuery query, Job job) {
        String value = null;
        long start = System.nanoTime(), count = 0, length = 0;
        do {
            for (int i = 0; i < 1000; i++, count++) {
                // A context holds one evaluation's state, so NiFi too makes one each time.
                value = query.evaluateExpressions(new StandardEvaluationContext(job.attributes()), null);
                length += value.length();
            }
        } while (System.nanoTime() - start < job.nanoseconds());
        characters = length;
        return new Timing(value, (double) (System.nanoTime() - start) / count);
    }
}
