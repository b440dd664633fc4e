import '@fontsource-variable/inter/index.css';
import { QueryClientProvider } from '@tanstack/react-query';
import { createRoot } from 'react-dom/client';
import { REPORT_STYLE } from '../core/report/style';
import { followProgress } from './api/call';
import { queryClient } from './api/queries';
import { App } from './frame/App';
import { followFocus } from './keys/focus';
import './ui/tokens.css';
import './frame/frame.css';
import './player/player.css';
import './rating/rating.css';
import './ui/ui.css';
import './ui/controls.css';
import './ui/surfaces.css';
import './screens/overview/overview.css';
import './screens/raters/raters.css';
import './screens/review/review.css';
import './screens/setup/setup.css';

followProgress();
followFocus();

createRoot(document.getElementById('root') as HTMLElement).render(
  <QueryClientProvider client={queryClient}>
    <style>{REPORT_STYLE}</style>
    <App />
  </QueryClientProvider>,
);
