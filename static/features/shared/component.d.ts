import type { Lab } from "../../session/lab.js";
import type { Component as ComponentOf } from "../../ui/component.js";

/** A part of the lab's page. */
export type Component = ComponentOf<Lab>;
