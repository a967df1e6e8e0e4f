import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { EmptyState } from './EmptyState';
import { notifyError } from './notify';

/** Keeps a fault in one page or dialog from blanking the rest. */
export class Boundary extends Component<{ children: ReactNode; onError?: () => void }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  componentDidCatch(error: Error) {
    if (!this.props.onError) return;
    notifyError(error);
    this.props.onError();
  }

  render() {
    if (!this.state.error) return this.props.children;
    return this.props.onError ? null : (
      <EmptyState icon={TriangleAlert} title="This page failed. Reload to try again.">
        {this.state.error.message}
      </EmptyState>
    );
  }
}
