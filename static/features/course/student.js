/** One student's answers and code, as plain data, and how two sets of them become one. */

/**
 * @typedef {{ name: string, answer: string, isRight: boolean }} Entry an attempt at the exercise of that name
 * @typedef {object} Student
 * @property {string} name empty until they have given it
 * @property {string} seed
 * @property {Entry[]} entries oldest first
 * @property {Record<string, string>} code of the parts that they have changed
 * @property {Record<string, string>} passed the code of each part as it was when it last passed
 */

/** @returns {Student} */
export const newStudent = () => ({
  name: "",
  seed: String(1000 + Math.floor(9000 * Math.random())),
  entries: [],
  code: {},
  passed: {},
});

/** @param {Student} student */
export const hasBegun = ({ entries, code }) => entries.length + Object.keys(code).length > 0;

/**
 * Answers are to one seed's questions, so a name that comes after them leaves the seed as it is.
 * @param {Student} student
 * @param {string} name
 * @returns {Student}
 */
export const named = (student, name) => ({
  ...student,
  name,
  seed: student.entries.length || !name ? student.seed : name,
});

/**
 * A student's work, with what it lacks taken from the other.
 * @param {Student} own
 * @param {Student} other
 * @returns {Student}
 */
export function filledIn(own, other) {
  const { seed, entries } = !own.entries.length && other.entries.length ? other : own;
  return {
    name: own.name,
    seed,
    entries,
    code: { ...other.code, ...own.code },
    passed: { ...other.passed, ...own.passed },
  };
}

/**
 * Whether `filledIn` holds all of the other.
 * @param {Student} own
 * @param {Student} other
 */
export const canTakeIn = (own, other) =>
  !(own.entries.length && other.entries.length) &&
  Object.entries(other.code).every(([part, code]) => (own.code[part] ?? code) === code);

/**
 * One student's work in two tabs. Undefined if both have changed one function.
 * @param {Student} base
 * @param {Student} mine
 * @param {Student} theirs
 * @returns {Student | undefined}
 */
export function merge(base, mine, theirs) {
  const changed = Object.keys(mine.code).filter((part) => mine.code[part] !== base.code[part]);
  const clashes = changed.some(
    (part) => ![base.code[part], mine.code[part]].includes(theirs.code[part]),
  );
  if (clashes || mine.seed !== theirs.seed) return undefined;
  return {
    name: mine.name === base.name ? theirs.name : mine.name,
    seed: mine.seed,
    entries: [...theirs.entries, ...mine.entries.slice(base.entries.length)],
    code: { ...theirs.code, ...Object.fromEntries(changed.map((part) => [part, mine.code[part]])) },
    passed: { ...mine.passed, ...theirs.passed },
  };
}
