/** The ways in which a job can fail. */
export class Failure extends Error {
  /**
   * @param {"refused" | "busy" | "offline" | "upgraded"} kind Only a refusal is final.
   * @param {string} message For the reader.
   * @param {Record<string, any>} details
   */
  constructor(kind, message, details = {}) {
    super(message);
    this.kind = kind;
    this.details = details;
  }
}
