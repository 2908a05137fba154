// Ways through a game's tree. Nodes with no position, which follow an illegal move, are passed over.

/** @import { TreeNode } from "./types.js" */

/** @type {(nodes: TreeNode[], from: number, way: "parent" | "next") => number[]} */
function walk(nodes, from, way) {
  const found = [];
  for (let node = nodes[from]?.[way] ?? null; node !== null; node = nodes[node][way])
    if (nodes[node].turn) found.push(node);
  return found;
}

/** @type {(nodes: TreeNode[], from: number) => number[]} The nearest first, back to the start. */
export const earlier = (nodes, from) => walk(nodes, from, "parent");

/**
 * The nearest first, to the end of its line. Where that has ended, as in a problem, the first variation goes on.
 * @type {(nodes: TreeNode[], from: number) => number[]}
 */
export function later(nodes, from) {
  const first = nodes[from]?.next === null ? nodes.findIndex(({ parent, turn }) => parent === from && turn) : -1;
  return first < 0 ? walk(nodes, from, "next") : [first, ...walk(nodes, first, "next")];
}

/** @type {(nodes: TreeNode[], from: number, to: number) => number[]} The nearest first. None unless `to` lies ahead. */
export function towards(nodes, from, to) {
  const back = [to, ...earlier(nodes, to)];
  return back.slice(0, Math.max(back.indexOf(from), 0)).reverse();
}

/** @type {(nodes: TreeNode[]) => TreeNode} */
export const mainLineEnd = (nodes) => nodes.findLast(({ isMain }) => isMain) ?? nodes[0];
