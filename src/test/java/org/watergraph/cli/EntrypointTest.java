package org.watergraph.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import org.junit.jupiter.api.Test;

class EntrypointTest {
  @Test
  void namesTheDatabaseThatAcceptsNoConnection() throws Exception {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket listening = new ServerSocket(0, 1, loopback);
        Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(loopback, 0));
      String failedAddress = "127.0.0.1:" + notListening.getLocalPort();
      ProcessBuilder command = new ProcessBuilder("bash", "entrypoint.sh");
      command
          .environment()
          .put("WAIT_FOR", "127.0.0.1:" + listening.getLocalPort() + " " + failedAddress);
      command.environment().put("WAIT_TIMEOUT_S", "0");

      Process process = command.redirectErrorStream(true).start();

      assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
          .contains(failedAddress + " accepted no connection in 0 s");
      assertThat(process.waitFor()).isEqualTo(1);
    }
  }
}
