import { Stored } from '../net/stored.ts';

/** How far the user has got with what a newcomer is shown. It lasts as long as the page, and some of it longer. */
export class Introductions {
  showsIntro = true;
  isGuiding = false;
  /** The band's latest kill when the guide began, which does not count. */
  earlierKill: number | undefined;
  private readonly guideOffered = new Stored('localStorage', 'steppe-guide');
  private readonly rememberOffered = new Stored('sessionStorage', 'steppe-remember');

  get offersGuide(): boolean {
    return this.guideOffered.value === null;
  }

  get offersRemembering(): boolean {
    return this.rememberOffered.value === null;
  }

  startGuide(earlierKill: number | undefined): void {
    this.isGuiding = true;
    this.showsIntro = false;
    this.earlierKill = earlierKill;
  }

  endGuide(): void {
    this.isGuiding = false;
    this.guideOffered.value = 'offered';
  }

  endRememberingOffer(): void {
    this.rememberOffered.value = 'offered';
  }
}
