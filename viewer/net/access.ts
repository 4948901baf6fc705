/** The server's address and token. */
export interface Access {
  /** The page's own folder, so that the viewer works under a sub-path. */
  base: string;
  token: string | undefined;
}
