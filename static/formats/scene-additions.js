/** Groups and typed sentences, as scenes and kept work hold them. */
import * as v from "valibot";
import { Coordinates, Rows } from "./schema.js";

const TypedRows = v.pipe(
  Rows,
  v.transform((rows) => Int32Array.from(rows)),
);

export const Groups = v.array(v.object({ name: v.string(), rows: TypedRows }));

export const Sentences = v.array(
  v.object({ text: v.string(), rows: TypedRows, offset: Coordinates }),
);
