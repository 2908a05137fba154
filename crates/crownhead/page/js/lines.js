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

/** @type {(nodes: TreeNode[], from: number) => number[]} The nearest first, to the end of its line. */
export const later = (nodes, from) => walk(nodes, from, "next");

/** @type {(nodes: TreeNode[]) => TreeNode} */
export const mainLineEnd = (nodes) => nodes.findLast(({ isMain }) => isMain) ?? nodes[0];
