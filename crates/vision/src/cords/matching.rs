//! Joins strands' ends in pairs for the greatest gain, without closing a ring. Strand `n` has the ends `2n` and `2n + 1`.

/// Bounds the work on a picture that is all lines.
const MOST_SWEEPS: usize = 4;

#[derive(Clone, Copy)]
pub struct Offer {
    pub ends: [usize; 2],
    pub gain: f32,
}

#[derive(Clone)]
struct Matching<'a> {
    offers: &'a [Offer],
    /// For each end, the offer that it has taken.
    taken: Vec<Option<usize>>,
}

/// The places in `offers` of those that are taken.
pub fn best(offers: &[Offer], ends: usize) -> Vec<usize> {
    let mut matching = Matching { offers, taken: vec![None; ends] };
    let mut open: Vec<usize> = (0..offers.len()).collect();
    loop {
        open.retain(|&offer| matching.can_take(offer));
        let Some(surest) = surest(offers, &open, ends) else { break };
        matching.take(surest);
    }
    // Belief propagation knows nothing of rings: it may cut a cord's loop out and run straight past it.
    for _ in 0..MOST_SWEEPS {
        if (0..offers.len()).filter(|&offer| matching.exchange_for(offer)).count() == 0 {
            break;
        }
    }
    (0..offers.len()).filter(|&offer| matching.has(offer)).collect()
}

impl Matching<'_> {
    fn has(&self, offer: usize) -> bool {
        self.taken[self.offers[offer].ends[0]] == Some(offer)
    }

    fn can_take(&self, offer: usize) -> bool {
        let [a, b] = self.offers[offer].ends;
        let onward =
            |&end: &usize| self.taken[end].map(|link| (self.offers[link].ends.iter().sum::<usize>() - end) ^ 1);
        self.taken[a].or(self.taken[b]).is_none() && std::iter::successors(Some(a ^ 1), onward).last() != Some(b)
    }

    fn take(&mut self, offer: usize) -> f32 {
        self.offers[offer].ends.into_iter().for_each(|end| self.taken[end] = Some(offer));
        self.offers[offer].gain
    }

    /// Takes an offer in place of those in its way, and mends what that leaves loose, if the whole gains by it.
    fn exchange_for(&mut self, offer: usize) -> bool {
        let (mut trial, mut gain, mut freed) = (self.clone(), 0.0, Vec::new());
        for end in self.offers[offer].ends {
            if let Some(old) = trial.taken[end].map(|old| self.offers[old]) {
                old.ends.into_iter().for_each(|end| trial.taken[end] = None);
                gain -= old.gain;
                freed.extend(old.ends);
            }
        }
        if self.has(offer) || !trial.can_take(offer) {
            return false;
        }
        gain += trial.take(offer);
        let mut mends: Vec<usize> = (0..self.offers.len())
            .filter(|&mend| self.offers[mend].ends.iter().any(|end| freed.contains(end)))
            .collect();
        mends.sort_by(|&a, &b| self.offers[b].gain.total_cmp(&self.offers[a].gain));
        for mend in mends {
            gain += if trial.can_take(mend) { trial.take(mend) } else { 0.0 };
        }
        let is_better = gain > 1e-3;
        if is_better {
            *self = trial;
        }
        is_better
    }
}

/// The open offer most likely to be in the best matching, by belief propagation.
fn surest(offers: &[Offer], open: &[usize], ends: usize) -> Option<usize> {
    let weights: Vec<f64> = open.iter().map(|&offer| f64::from(offers[offer].gain).exp()).collect();
    let mut claims: Vec<[f64; 2]> = weights.iter().map(|&weight| [weight; 2]).collect();
    let mut beliefs = vec![0.0; open.len()];
    for _ in 0..12 {
        let mut demand = vec![1.0; ends];
        for (&offer, claim) in open.iter().zip(&claims) {
            offers[offer].ends.iter().zip(claim).for_each(|(&end, claim)| demand[end] += claim);
        }
        for (index, &offer) in open.iter().enumerate() {
            let ([a, b], claim, weight) = (offers[offer].ends, claims[index], weights[index]);
            let others = [demand[a] - claim[0], demand[b] - claim[1]];
            claims[index] = [(claim[0] * weight / others[1]).sqrt(), (claim[1] * weight / others[0]).sqrt()];
            beliefs[index] = weight / (others[0] * others[1]);
        }
    }
    open.iter().zip(beliefs).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(&offer, _)| offer)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cord_goes_round_its_loop_although_straight_on_is_the_best_single_link() {
        // Strand 1 is the loop, between strands 0 and 2.
        let offers =
            [([1, 4], 11.0), ([2, 3], 11.0), ([1, 2], 8.0), ([3, 4], 8.0)].map(|(ends, gain)| Offer { ends, gain });
        assert_eq!(best(&offers, 6), [2, 3]);
    }
}
