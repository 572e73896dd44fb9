// The build writes this module, from tsnelab.course.
export const EXERCISES: string[];
/** How each function that a student writes begins, by its name. */
export const STARTERS: Record<string, string>;
/** The Python that goes before a student's in the file that they hand in, and after it. */
export const GIVEN: string;
export const MAIN: string;
