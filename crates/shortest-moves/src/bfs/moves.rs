/// The moves of a path that is given as its states, as [`Bfs`](crate::Bfs) gives it. `successors` lists
/// each move of a state with the state that it leads to. `None` if no move joins two neighbours of the path.
///
/// ```
/// use shortest_moves::{Bfs, moves_along};
///
/// let moves = |&n: &u32| [("add", n + 1), ("double", 2 * n)];
/// let path = Bfs::new(3, |n| moves(n).map(|(_, next)| next)).path(|&n| n == 14).into_path().unwrap();
/// assert_eq!(moves_along(&path, moves), Some(vec!["double", "add", "double"]));
/// assert_eq!(moves_along(&[3, 5], moves), None);
/// ```
pub fn moves_along<N: PartialEq, M, I: IntoIterator<Item = (M, N)>>(
    path: &[N],
    mut successors: impl FnMut(&N) -> I,
) -> Option<Vec<M>> {
    let joining = |pair: &[N]| successors(&pair[0]).into_iter().find(|(_, next)| *next == pair[1]);
    path.windows(2).map(joining).map(|found| Some(found?.0)).collect()
}
