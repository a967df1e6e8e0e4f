import java.util.HashMap;
import java.util.Set;
import org.apache.nifi.annotation.behavior.SideEffectFree;
import org.apache.nifi.annotation.behavior.SupportsBatching;
import org.apache.nifi.annotation.lifecycle.OnScheduled;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.Validator;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.processor.AbstractProcessor;
import org.apache.nifi.processor.ProcessContext;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

/** Stands in for UpdateAttribute. It has no rules, state or deletions, so it does less work. */
@SideEffectFree
@SupportsBatching
public class SetAttributes extends AbstractProcessor {
    private static final Relationship SUCCESS = new Relationship.Builder().name("success").build();

    @Override
    public Set<Relationship> getRelationships() {
        return Set.of(SUCCESS);
    }

    @Override
    protected PropertyDescriptor getSupportedDynamicPropertyDescriptor(String name) {
        return new PropertyDescriptor.Builder().name(name).dynamic(true).addValidator(Validator.VALID)
            .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES).build();
    }

    private volatile Set<PropertyDescriptor> properties;

    @OnScheduled
    public void readProperties(ProcessContext context) {
        properties = context.getProperties().keySet();
    }

    @Override
    public void onTrigger(ProcessContext context, ProcessSession session) {
        var input = session.get();
        if (input == null) {
            return;
        }
        var values = new HashMap<String, String>();
        for (var property : properties) {
            values.put(property.getName(), context.getProperty(property).evaluateAttributeExpressions(input).getValue());
        }
        var output = session.putAllAttributes(input, values);
        session.getProvenanceReporter().modifyAttributes(output);
        session.transfer(output, SUCCESS);
    }
}
