// One's own tiles and where they lie, kept on the device.
import { deviceStore } from "../../site/storage.js";

export const BLANK = "?";

export class Draft {
  /** @type {DraftTile[]} In rack order. A tile keeps its slot while it is away. */
  tiles = [];
  /** The last move that used tiles of this draft. */
  spentAt = 0;

  /**
   * @param {string} key
   * @param {boolean} [isKept]
   */
  constructor(key, isKept = true) {
    this.key = key;
    this.isKept = isKept;
  }

  /**
   * Follow the game.
   * @param {string[]} rack
   * @param {(place: BoardPlace) => boolean} isFree
   * @param {number} spentAt the latest move's number, if it played or exchanged from this rack
   */
  follow(rack, isFree, spentAt) {
    this.#load();
    if (spentAt > this.spentAt) {
      this.spentAt = spentAt;
      this.tiles = this.inZone("rack");
    }
    const drawn = [...rack];
    this.tiles = this.tiles.filter(({ face }) => {
      const at = drawn.indexOf(face);
      if (at >= 0) drawn.splice(at, 1);
      return at >= 0;
    });
    for (const face of drawn) this.tiles.push({ face, letter: face, place: { zone: "rack" } });
    for (const tile of this.tiles) {
      if (tile.place.zone === "board" && !isFree(tile.place)) put(tile, { zone: "rack" });
    }
    this.#save();
  }

  /** @param {TilePlace["zone"]} zone */
  inZone(zone) {
    return this.tiles.filter(({ place }) => place.zone === zone);
  }

  /** @param {{row: number, col: number}} square */
  at({ row, col }) {
    return this.tiles.find(
      ({ place }) => place.zone === "board" && place.row === row && place.col === col,
    );
  }

  /** The tiles on the board, as a play names them. */
  play() {
    return this.tiles.flatMap(({ face, letter, place }) =>
      place.zone === "board"
        ? [{ row: place.row, col: place.col, letter, blank: face === BLANK }]
        : [],
    );
  }

  /**
   * A draft tile that is in the way trades squares with it, or goes back to the rack.
   * @param {DraftTile} tile
   * @param {TilePlace} place
   * @param {string} [letter] for a blank
   */
  move(tile, place, letter) {
    const other = place.zone === "board" && this.at(place);
    if (other) put(other, tile.place.zone === "board" ? tile.place : { zone: "rack" });
    if (place.zone === "rack" && place.slot !== undefined) {
      this.tiles.splice(this.tiles.indexOf(tile), 1);
      this.tiles.splice(place.slot, 0, tile);
    }
    put(tile, place.zone === "rack" ? { zone: "rack" } : place, letter);
    this.#save();
  }

  recall() {
    for (const tile of this.tiles) put(tile, { zone: "rack" });
    this.#save();
  }

  shuffle() {
    const left = [...this.tiles];
    this.tiles = this.tiles.map(() => left.splice(Math.floor(Math.random() * left.length), 1)[0]);
    this.#save();
  }

  /** What is stored wins, since another tab may have laid tiles. */
  #load() {
    const { tiles, spentAt } = deviceStore.get(this.key, /** @type {Json} */ ({}));
    if (!Array.isArray(tiles) || JSON.stringify(tiles) === JSON.stringify(this.tiles)) return;
    this.tiles = tiles.filter(isTile);
    this.spentAt = spentAt ?? 0;
  }

  #save() {
    if (this.isKept) deviceStore.set(this.key, { tiles: this.tiles, spentAt: this.spentAt });
  }
}

/**
 * @param {DraftTile} tile
 * @param {TilePlace} place
 * @param {string} [letter]
 */
function put(tile, place, letter = tile.letter) {
  tile.place = place;
  tile.letter = place.zone === "board" ? letter : tile.face;
}

/** @param {Json | null} stored */
function isTile(stored) {
  const zones = ["rack", "board", "exchange"];
  return typeof stored?.letter === "string" && zones.includes(stored.place?.zone);
}
