// The score of a draft, at once and offline. The server's board.py has the last word.
import { gettext } from "../../site/i18n.js";

/** @type {Record<string, number>} */
const LETTER_BONUS = { d: 2, t: 3 };
/** @type {Record<string, number>} */
const WORD_BONUS = { D: 2, T: 3 };
const ACROSS = [0, 1];
const DOWN = [1, 0];

/**
 * @param {CrosswordEquipment & {board: string[]}} view
 * @param {{row: number, col: number, letter: string, blank: boolean}[]} tiles on empty squares
 * @returns {{reason: string} | {words: string[], score: number, isBingo: boolean}}
 */
export function assess(view, tiles) {
  if (!tiles.length) return { reason: gettext("Lay at least one tile.") };
  const board = view.board.map((row) => [...row]);
  for (const { row, col, letter, blank } of tiles)
    board[row][col] = blank ? letter.toLowerCase() : letter;
  const isNew = (/** @type {number[]} */ [row, col]) =>
    tiles.some((tile) => tile.row === row && tile.col === col);

  const [first] = tiles;
  const isRow = tiles.every(({ row }) => row === first.row);
  const isColumn = tiles.every(({ col }) => col === first.col);
  if (!isRow && !isColumn)
    return { reason: gettext("Your tiles must lie in one row or one column.") };
  const isAcross =
    isRow && (!isColumn || run(board, first, ACROSS).length >= run(board, first, DOWN).length);
  const main = run(board, first, isAcross ? ACROSS : DOWN);
  if (main.filter(isNew).length < tiles.length)
    return { reason: gettext("Your tiles must form one line with no gaps.") };
  const crossings = main
    .filter(isNew)
    .map(([row, col]) => run(board, { row, col }, isAcross ? DOWN : ACROSS));
  const runs = [main, ...crossings.filter(({ length }) => length > 1)];

  if (view.board.some((row) => /[^.]/.test(row))) {
    if (runs.flat().every(isNew))
      return { reason: gettext("Your play must touch a tile that is on the board.") };
  } else if (!isNew([board.length >> 1, board[0].length >> 1])) {
    return { reason: gettext("The first word must cover the centre square.") };
  } else if (tiles.length < 2) {
    return { reason: gettext("The first word needs at least two letters.") };
  }

  const isBingo = tiles.length === view.rack_size;
  let score = isBingo ? view.bingo_bonus : 0;
  for (const squares of runs) {
    let [points, times] = [0, 1];
    for (const [row, col] of squares) {
      const bonus = isNew([row, col]) ? view.layout[row][col] : "";
      points += (view.values[board[row][col]] ?? 0) * (LETTER_BONUS[bonus] ?? 1);
      times *= WORD_BONUS[bonus] ?? 1;
    }
    score += points * times;
  }
  const words = runs.map((squares) => squares.map(([row, col]) => board[row][col]).join(""));
  return { words: words.map((word) => word.toUpperCase()), score, isBingo };
}

/**
 * The unbroken line of tiles through a square.
 * @param {string[][]} board
 * @param {{row: number, col: number}} through
 * @param {number[]} step
 */
function run(board, { row, col }, [down, across]) {
  const isFilled = (/** @type {number} */ steps) =>
    (board[row + steps * down]?.[col + steps * across] ?? ".") !== ".";
  let at = 0;
  while (isFilled(at - 1)) at -= 1;
  const squares = [];
  for (; isFilled(at); at += 1) squares.push([row + at * down, col + at * across]);
  return squares;
}
