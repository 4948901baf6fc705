import type { Access } from './access.ts';
import { Stored } from './stored.ts';

export function tokenInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('token');
}

/** The token that lets this page in, and where it is kept. */
export class Invitation {
  readonly access: Access;
  private readonly base = new URL('.', location.href).href;
  private readonly inTab = new Stored('sessionStorage', 'steppe-token');
  /** By address, since one host may serve several worlds. */
  private readonly onDevice = new Stored('localStorage', `steppe-token ${this.base}`);
  private readonly awaitedPlace = new Stored('sessionStorage', 'steppe-place');

  /** Moves the link's token into this tab's storage, so that a screenshot or a copied address gives nothing away. */
  constructor() {
    const given = tokenInAddress();
    if (given) this.inTab.value = given;
    if (given !== null) {
      const rest = location.hash
        .slice(1)
        .split('&')
        .filter((part) => !new URLSearchParams(part).has('token'));
      const fragment = rest.length > 0 ? `#${rest.join('&')}` : (this.awaitedPlace.value ?? '');
      history.replaceState(null, '', location.pathname + location.search + fragment);
    }
    this.awaitedPlace.value = null;
    this.access = { base: this.base, token: this.inTab.value ?? this.onDevice.value ?? undefined };
  }

  get isRemembered(): boolean {
    return this.onDevice.value === this.access.token;
  }

  set isRemembered(remembers: boolean) {
    if (remembers) this.onDevice.value = this.access.token ?? null;
    else if (this.isRemembered) this.onDevice.value = null;
  }

  /** One that this device remembers, other than the one in use. */
  get earlierToken(): string | undefined {
    return this.isRemembered ? undefined : (this.onDevice.value ?? undefined);
  }

  /** Loads the page again with that token. */
  enterWith(token: string, remembers: boolean): void {
    if (remembers) this.onDevice.value = token;
    location.hash = `token=${token}`;
  }

  /** Forgets a token that is no good, and keeps the address's place for when a good one is given. */
  noteRefusal(): void {
    this.isRemembered = false;
    this.awaitedPlace.value = location.hash || null;
  }

  /** Takes a pasted invitation, or its token alone. Returns false if the text is neither. */
  submit(text: string): boolean {
    const token = /[#&]token=([^&\s]+)/.exec(text)?.[1] ?? /^\s*([\w-]+)\s*$/.exec(text)?.[1];
    if (token) location.hash = `token=${token}`;
    return token !== undefined;
  }
}
