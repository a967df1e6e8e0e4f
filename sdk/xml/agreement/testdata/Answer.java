import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import javax.xml.transform.*;
import javax.xml.transform.stream.*;
import javax.xml.validation.*;
import net.sf.saxon.s9api.*;

/** Answers lines of "kind, program, document", in Base64, as NiFi's libraries do. */
public class Answer {
    static final Processor SAXON = new Processor(false);

    public static void main(String[] args) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        for (String line; (line = in.readLine()) != null; ) {
            String[] f = Arrays.stream(line.split(" ", -1)).map(s -> new String(Base64.getDecoder().decode(s), StandardCharsets.UTF_8)).toArray(String[]::new);
            byte[] answer;
            try {
                answer = f[0].equals("xslt") ? transform(f[1], f[2]) : (f[0].equals("xsd") ? validate(f[1], f[2]) : query(f[1], f[2])).getBytes(StandardCharsets.UTF_8);
            } catch (Exception e) {
                answer = "error".getBytes();
            }
            System.out.println(Base64.getEncoder().encodeToString(answer));
        }
    }

    static Source source(String text) {
        return new StreamSource(new StringReader(text), "file:" + new File("testdata/case").getAbsolutePath());
    }

    static String query(String query, String document) throws Exception {
        XQueryEvaluator evaluator = SAXON.newXQueryCompiler().compile(query).load();
        evaluator.setSource(source(document));
        List<String> items = new ArrayList<>();
        for (XdmItem item : evaluator.evaluate()) {
            if (item instanceof XdmNode n && (n.getNodeKind() == XdmNodeKind.ELEMENT || n.getNodeKind() == XdmNodeKind.DOCUMENT)) {
                Serializer serializer = SAXON.newSerializer();
                serializer.setOutputProperty(Serializer.Property.METHOD, "xml");
                serializer.setOutputProperty(Serializer.Property.OMIT_XML_DECLARATION, "yes");
                items.add(serializer.serializeNodeToString(n));
            } else {
                items.add(item.getStringValue());
            }
        }
        return String.join("|", items);
    }

    static byte[] transform(String stylesheet, String document) throws Exception {
        Transformer transformer = new net.sf.saxon.TransformerFactoryImpl().newTransformer(source(stylesheet));
        transformer.setOutputProperty(OutputKeys.INDENT, stylesheet.contains("indent=\"yes\"") ? "yes" : "no");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        transformer.transform(source(document), new StreamResult(out));
        return out.toByteArray();
    }

    static String validate(String schema, String document) throws Exception {
        Validator validator = SchemaFactory.newDefaultInstance().newSchema(source(schema)).newValidator();
        try {
            validator.validate(source(document));
            return "valid";
        } catch (org.xml.sax.SAXException e) {
            return "invalid";
        }
    }
}
