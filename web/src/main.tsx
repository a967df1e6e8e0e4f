import '@fontsource-variable/inter';
import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './shell/shell.css';
import './config/form/form.css';
import { notifications } from '@mantine/notifications';
import { createRoot } from 'react-dom/client';
import { queryClient } from './api';
import { restoreSession, session } from './api/session';
import { App } from './shell/App';
import { styleNonce } from './ui';

// The library with which Mantine locks scrolling looks for the nonce here.
Object.assign(window, { __webpack_nonce__: styleNonce() });

restoreSession();
// Nothing that one user or tenant loaded is shown to the next.
session.subscribe(() => {
  queryClient.clear();
  notifications.clean();
});
createRoot(document.getElementById('root') as HTMLElement).render(<App />);
