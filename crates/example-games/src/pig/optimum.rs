use super::Action;

/// The exact chances in Pig for two, by value iteration. It shares no code with the searches.
/// Scores that are given to it must be below the goal.
#[derive(Debug)]
pub struct Optimum {
    goal: usize,
    /// The mover's chance of winning, by its score, the opponent's and the pot.
    chances: Vec<f64>,
}

impl Optimum {
    /// Solves the game to `goal`.
    pub fn new(goal: u8) -> Self {
        /// A round shrinks the error by a factor of about six.
        const ROUNDS: usize = 30;
        let mut optimum = Self { goal: goal.into(), chances: vec![0.5; usize::from(goal).pow(3)] };
        // Scores only rise, so a pair of them depends on higher ones, and on itself turned round.
        for (high, low) in
            (0..goal).rev().flat_map(|high| (0..=high).rev().map(move |low| (high, low)))
        {
            for scores in [[high, low], [low, high]].repeat(ROUNDS) {
                for pot in (0..goal - scores[0]).rev() {
                    let [roll, hold] = [Action::Roll, Action::Hold]
                        .map(|action| optimum.after(scores, pot, action));
                    let index = optimum.index(scores, pot);
                    optimum.chances[index] = roll.max(hold);
                }
            }
        }
        optimum
    }

    fn index(&self, [own, other]: [u8; 2], pot: u8) -> usize {
        (usize::from(own) * self.goal + usize::from(other)) * self.goal + usize::from(pot)
    }

    /// The mover's chance of winning. Its score comes first.
    pub fn chance(&self, scores: [u8; 2], pot: u8) -> f64 {
        if usize::from(scores[0] + pot) >= self.goal {
            1.0
        } else {
            self.chances[self.index(scores, pot)]
        }
    }

    fn after(&self, [own, other]: [u8; 2], pot: u8, action: Action) -> f64 {
        let passing = |score| 1.0 - self.chance([other, score], 0);
        match action {
            Action::Hold if pot == 0 => 0.0,
            Action::Hold => passing(own + pot),
            _ => {
                (passing(own)
                    + (2..=6).map(|pips| self.chance([own, other], pot + pips)).sum::<f64>())
                    / 6.0
            }
        }
    }

    /// The chance of winning that `action` throws away.
    pub fn loss(&self, scores: [u8; 2], pot: u8, action: Action) -> f64 {
        let after = |action| self.after(scores, pot, action);
        after(Action::Roll).max(after(Action::Hold)) - after(action)
    }
}
