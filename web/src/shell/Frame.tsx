import { Compass, type LucideIcon, Workflow } from 'lucide-react';
import { Suspense, useEffect, useState } from 'react';
import { Link, Redirect, Route, Switch, useLocation } from 'wouter';
import { useMe } from '../api';
import { session } from '../api/session';
import { CanvasPage } from '../canvas/CanvasPage';
import { canvasRoute, EmptyState } from '../ui';
import { Boundary } from '../ui/Boundary';
import { discardDialogs } from '../ui/dialogs';
import { features } from './features';
import logo from './logo.svg';
import { Notices } from './Notices';
import { UserMenu } from './UserMenu';

const sectionOf = (route: string) => route.split(/[/?]/)[1];

function RailItem({ href, label, icon: Icon }: { href: string; label: string; icon: LucideIcon }) {
  const [location] = useLocation();
  return (
    <Link
      href={href}
      className="rail-item mantine-focus-auto"
      aria-current={sectionOf(location) === sectionOf(href) ? 'page' : undefined}
    >
      <Icon size={19} strokeWidth={1.75} />
      {label}
    </Link>
  );
}

export function Frame() {
  const me = useMe();
  const [location] = useLocation();
  const [lastCanvas, setLastCanvas] = useState(canvasRoute());
  useEffect(() => {
    if (sectionOf(location) === sectionOf(canvasRoute())) setLastCanvas(location.split('/', 3).join('/'));
    return () => {
      if (!session.get().expired) discardDialogs();
    };
  }, [location]);

  const pages = features
    .flatMap((feature) => feature.pages)
    .filter((page) => me.can(page.role) && (me.managesServer || !page.managesServer));
  const listed = pages
    .map((page) => ({ ...page, href: page.route.replace(/\/:\w+\?/g, '') }))
    .filter((page) => !page.href.includes(':'));
  return (
    <div className="frame">
      <nav className="rail" aria-label="Main">
        <img src={logo} alt="Runnel" width={30} style={{ marginBottom: 10 }} />
        <RailItem href={lastCanvas} label="Canvas" icon={Workflow} />
        {listed.map((page) => !page.personal && <RailItem key={page.href} {...page} />)}
        <UserMenu pages={listed.filter((page) => page.personal)} />
      </nav>
      <Notices />
      <main>
        <Boundary key={sectionOf(location)}>
          <Suspense>
            <Switch>
              <Route path="/">
                <Redirect to={canvasRoute()} replace />
              </Route>
              <Route path="/process-groups/:groupId/:componentId?" component={CanvasPage} />
              {pages.map(({ route, Page }) => (
                <Route key={route} path={route}>
                  <Page />
                </Route>
              ))}
              <Route>
                <EmptyState icon={Compass} title="There is no such page">
                  The address is wrong, or the page needs a role that you lack.
                </EmptyState>
              </Route>
            </Switch>
          </Suspense>
        </Boundary>
      </main>
    </div>
  );
}
