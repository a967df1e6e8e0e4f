import java.io.Closeable;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The other end for processors that speak TCP or UDP, inside the JVM's network. */
public class Sockets {
    private static final InetAddress LOOPBACK = InetAddress.getLoopbackAddress();

    static void send(String network, int port, byte[][] messages) throws Exception {
        try (var datagrams = new DatagramSocket()) {
            for (var message : messages) {
                if (network.equals("udp")) {
                    datagrams.send(new DatagramPacket(message, message.length, LOOPBACK, port));
                    continue;
                }
                try (var socket = new Socket(LOOPBACK, port)) {
                    socket.getOutputStream().write(message);
                    socket.shutdownOutput();
                    socket.getInputStream().readAllBytes();
                }
            }
        }
        Thread.sleep(200);
    }

    static class Sink {
        private final List<byte[]> heard = new CopyOnWriteArrayList<>();
        private final Closeable socket;

        Sink(String network, int port) throws IOException {
            socket = network.equals("udp") ? new DatagramSocket(port, LOOPBACK) : new ServerSocket(port, 0, LOOPBACK);
            Thread.ofPlatform().start(() -> {
                try {
                    while (true) {
                        heard.add(next());
                    }
                } catch (IOException closed) {
                    System.err.println(closed);
                }
            });
        }

        private byte[] next() throws IOException {
            if (socket instanceof DatagramSocket datagrams) {
                var packet = new DatagramPacket(new byte[65536], 65536);
                datagrams.receive(packet);
                return Arrays.copyOf(packet.getData(), packet.getLength());
            }
            try (var client = ((ServerSocket) socket).accept()) {
                return client.getInputStream().readAllBytes();
            }
        }

        List<byte[]> heard() throws Exception {
            Thread.sleep(300);
            socket.close();
            return heard;
        }
    }
}
