/** A handshake that fails later than this has met QUIC's idle timeout, and not a refusal. */
const TIMED_OUT_MS = 5000;

/**
 * QUIC's timeout runs while the relay is still being joined, which on a slow link takes all of it.
 * So a handshake that timed out is made again, over the relay that is there by now.
 */
export async function shakeHands<Connection>(
  connect: () => Promise<Connection>,
  givenUp: Promise<void>,
): Promise<Connection> {
  let isGivenUp = false;
  void givenUp.then(() => (isGivenUp = true));
  for (;;) {
    const started = Date.now();
    try {
      return await connect();
    } catch (error) {
      if (isGivenUp || Date.now() - started < TIMED_OUT_MS) throw error;
    }
  }
}
