import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.servlet.AsyncContext;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.apache.nifi.controller.AbstractControllerService;
import org.apache.nifi.http.HttpContextMap;

/** Stands in for StandardHttpContextMap under the flow controller, which needs a class where StandIns has a proxy. */
public class RequestMap extends AbstractControllerService implements HttpContextMap {
    private final Map<String, AsyncContext> waiting = new ConcurrentHashMap<>();

    public boolean register(String id, HttpServletRequest request, HttpServletResponse response, AsyncContext context) {
        return waiting.put(id, context) == null;
    }

    public HttpServletResponse getResponse(String id) {
        return (HttpServletResponse) waiting.get(id).getResponse();
    }

    public void complete(String id) {
        waiting.remove(id).complete();
    }

    public long getRequestTimeout(TimeUnit unit) {
        return unit.convert(1, TimeUnit.MINUTES);
    }
}
