/** Every error of the package. */
export class SlidespaceError extends Error {
  override name = "SlidespaceError";
}

/** A board or an option is malformed, or does not fit the job. */
export class InputError extends SlidespaceError {
  override name = "InputError";
}

/** A limit on size, time or memory stopped the job or refused it. */
export class LimitError extends SlidespaceError {
  override name = "LimitError";
  /** If the job is only too large for a tab, the shell command that runs it. */
  readonly command: string | undefined;

  constructor(message: string, command?: string) {
    super(message);
    this.command = command;
  }
}
