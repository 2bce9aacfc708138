// Keeps the site for use without a connection.
import { SITE } from './downloads.js';

/**
 * Has the service worker store everything but the compiler. Resolves to whether the site now works offline: browsers
 * allow that only over HTTPS or on localhost, and may refuse it in a private window.
 */
export async function keepForOffline() {
  try {
    const { installing, active } = await navigator.serviceWorker.register(new URL('service_worker.js', SITE));
    if (active || !installing) return active !== null;
    while (installing.state !== 'activated' && installing.state !== 'redundant')
      await new Promise((resolve) => installing.addEventListener('statechange', resolve, { once: true }));
    return installing.state === 'activated';
  } catch {
    return false;
  }
}
