import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javassist.ClassPool;
import javassist.CtClass;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.allocator.ContainerAllocation;
import org.apache.log4j.Level;
import org.apache.log4j.LogManager;

/** Reads one event a line and answers each with one line: the array of its records. */
public final class Oracle {
  private Cluster cluster;
  private Transcript transcript;

  public static void main(String[] args) throws Exception {
    LogManager.getLoggerRepository().setThreshold(Level.OFF);
    if (Boolean.getBoolean("mended")) mend();
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    ObjectMapper json = new ObjectMapper();
    Oracle oracle = new Oracle();
    try {
      for (String line; (line = in.readLine()) != null; ) {
        System.out.println(json.writeValueAsString(oracle.answer(json.readTree(line))));
      }
    } catch (Throwable failure) {
      failure.printStackTrace();
      Runtime.getRuntime().halt(1);
    }
    Runtime.getRuntime().halt(0);
  }

  /** Makes a queue whose ask does not fit withhold no more than that ask from its siblings. */
  private static void mend() throws Exception {
    CtClass allocator = ClassPool.getDefault().get(
        "org.apache.hadoop.yarn.server.resourcemanager.scheduler.capacity.allocator.RegularContainerAllocator");
    allocator.getDeclaredMethod("checkHeadroom").insertAfter("if (!$_) $1.setHeadroom("
        + "org.apache.hadoop.yarn.util.resource.Resources.componentwiseMin($1.getHeadroom(), $2));");
    allocator.toClass(ContainerAllocation.class);
  }

  private List<ObjectNode> answer(JsonNode event) throws Exception {
    List<ObjectNode> records = new ArrayList<>();
    String op = event.get("op").asText();
    boolean mayChangeQueues = op.equals("submit") || op.equals("reload");
    String before = cluster == null || !mayChangeQueues ? null : transcript.queues();
    try {
      if (op.equals("config")) start(event);
      else if (cluster == null) throw new IllegalStateException("no configuration");
      else cluster.apply(event);
    } catch (Exception refusal) {
      records.add(Transcript.record("refused").put("why", ExceptionUtils.getRootCauseMessage(refusal)));
      if (before != null && !before.equals(transcript.queues())) {
        records.add(Transcript.record("fault").put("why", "YARN changed its queues for an event that it refused"));
      }
    }
    if (cluster == null) return records;
    records.addAll(transcript.changes());
    if (op.equals("report")) records.addAll(transcript.report());
    return records;
  }

  private void start(JsonNode event) {
    if (cluster != null) cluster.manager.discard();
    cluster = null;
    cluster = new Cluster(event, Path.of(event.path("folder").asText(".")), 0);
    transcript = new Transcript(cluster);
  }
}
