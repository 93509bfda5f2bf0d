interface Snapshot<View = Json> {
  /** At a large table, the moves before the last that had no push of their own. */
  earlier_moves?: Move[];
}

/** What a board adds for a race of more than eight, and for a host who sets its pace. */
interface Board<View = any> {
  /** The same for two seats that are level. */
  standing?(snapshot: Snapshot<View>, seat: number): string | number;
  hasAnswered?(snapshot: Snapshot<View>, seat: number): boolean;
  hasLeft?(snapshot: Snapshot<View>, seat: number): boolean;
  /** Whether an event concerns only its own seat, so that a crowd need not hear it. */
  isAside?(event: Json): boolean;
  /** What the host's button would do now, if anything. */
  moveOn?(snapshot: Snapshot<View>): string | null;
  /** If so, players cannot warn one another. */
  isHostPaced?(snapshot: Snapshot<View>): boolean;
}
