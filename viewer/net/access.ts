/** The server's address and token. */
export interface Access {
  /** The page's own folder, so that the viewer works under a sub-path. */
  base: string;
  token: string | undefined;
}

const STORAGE_KEY = 'steppe-token';

export function tokenInAddress(): string | null {
  return new URLSearchParams(location.hash.slice(1)).get('token');
}

/** Moves the link's token into this tab's storage, so that a screenshot or a copied address gives nothing away. */
export function takeAccess(): Access {
  let token = tokenInAddress();
  try {
    if (token) sessionStorage.setItem(STORAGE_KEY, token);
    else token = sessionStorage.getItem(STORAGE_KEY);
  } catch {
    // With storage blocked, the token lasts until the page is reloaded.
  }
  if (tokenInAddress() !== null) {
    const rest = location.hash
      .slice(1)
      .split('&')
      .filter((part) => !new URLSearchParams(part).has('token'));
    history.replaceState(null, '', location.pathname + location.search + (rest.length > 0 ? `#${rest.join('&')}` : ''));
  }
  return { base: new URL('.', location.href).href, token: token || undefined };
}
