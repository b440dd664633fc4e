import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './Button';

interface Props {
  readonly hasPrevious: boolean;
  readonly hasNext: boolean;
  onStep(by: 1 | -1): void;
  /** Says where in the list the user is. */
  readonly children: ReactNode;
}

export function ResponseStepper({ hasPrevious, hasNext, onStep, children }: Props): ReactNode {
  return (
    <>
      <Button label="Previous response" isDisabled={!hasPrevious} onPress={() => onStep(-1)}>
        <ChevronLeft aria-hidden />
      </Button>
      <span className="tabular">{children}</span>
      <Button label="Next response" isDisabled={!hasNext} onPress={() => onStep(1)}>
        <ChevronRight aria-hidden />
      </Button>
    </>
  );
}
