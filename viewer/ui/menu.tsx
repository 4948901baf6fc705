import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Choice, OrderMenu } from '../play/orders/order-menu.ts';
import { IconButton } from './icon.tsx';
import { type PanelProps, Price } from './parts.tsx';

function titleOf({ step, whom, command }: OrderMenu): string {
  if (step === 'whom') return 'Orders for whom?';
  if (step === 'order') return `${whom}: which order?`;
  if (step === 'member') return `${whom}: follow whom?`;
  return `${command.says}: pick ${command.needs === 'point' ? 'a place' : command.fights || !command.wants ? 'a creature' : command.wants}`;
}

function moveFocus(event: KeyboardEvent): void {
  const way = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 }[event.key];
  const items = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[role=menuitem]')];
  if (!way || items.length === 0) return;
  event.preventDefault();
  items.at((items.indexOf(document.activeElement as HTMLElement) + way) % items.length)?.focus();
}

function Choices({ choices }: { choices: Choice[] }) {
  return choices.map(({ label, key, price, choose }, place) => (
    <button type="button" role="menuitem" key={key ?? place} onClick={choose}>
      {key && <kbd>{key.toUpperCase()}</kbd>}
      <span>
        {label} <Price meat={price} />
      </span>
    </button>
  ));
}

export function Menu({ session: { menu } }: PanelProps) {
  const { step, choices, command } = menu;
  const element = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // On the map, the arrows must pan and Enter must pick.
    if (step === 'map') (document.activeElement as HTMLElement | null)?.blur();
    else element.current?.querySelector<HTMLElement>('[role=menuitem]')?.focus();
  }, [step]);
  const activities = choices.filter(({ isActivity }) => isActivity);
  return (
    <section class="panel menu" data-step={step} ref={element} aria-label="Orders">
      <header>
        <h2>{titleOf(menu)}</h2>
        {step !== 'whom' && (
          <button type="button" class="solid" onClick={() => menu.back()}>
            Back
          </button>
        )}
        <IconButton icon="close" label="Cancel" hotkey="Esc" onClick={() => menu.toggle()} />
      </header>
      {step === 'order' && (
        <label>
          <input
            type="checkbox"
            checked={menu.onSignal}
            onClick={({ currentTarget }) => Object.assign(menu, { onSignal: currentTarget.checked })}
          />
          Hold it until the signal<kbd>H</kbd>
        </label>
      )}
      {step !== 'map' && (
        <div class="scrolls" role="menu" onKeyDown={moveFocus}>
          <Choices choices={choices.filter(({ isActivity }) => !isActivity)} />
          {activities.length > 0 && <h3>Activities</h3>}
          <Choices choices={activities} />
        </div>
      )}
      {step === 'map' && command.needs === 'creature-or-closest' && (
        <button type="button" class="solid" onClick={() => menu.finish()}>
          Whichever is closest<kbd>Enter</kbd>
        </button>
      )}
      {step === 'map' && <p class="faint keys">Or move the map under the sight, and press Space.</p>}
    </section>
  );
}
