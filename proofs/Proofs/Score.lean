import Proofs.Seats

/-! The bounds of a score, and the winners. -/

namespace Ligretto
variable {R : Rules}

theorem four_tens : (Deck R).countP (num R · = R.deck.ranks) ≤ 4 := by
  have suit (s : Fin 4) :
      ((List.range' 1 R.deck.ranks).map fun r => Card.mk s r).countP (num R · = R.deck.ranks) ≤ 1 := by
    let ten := if R.deck.order = .up ∨ R.deck.ranks = 1 then R.deck.ranks else 2
    rw [List.countP_map]
    refine Nat.le_trans (List.countP_mono_left ?_) (List.nodup_iff_count.1 (List.nodup_range' (s := 1)) ten)
    simp only [List.mem_range'_1, Function.comp, num, ten]
    grind
  have := suit 0; have := suit 1; have := suit 2; have := suit 3
  simp only [Deck, show List.finRange 4 = [0, 1, 2, 3] by decide, List.flatMap_cons, List.flatMap_nil,
    List.countP_append, List.countP_nil]
  omega

/-- At most `n` things, each worth `a` or `b`, are worth at most `n` times the best of those and nothing. -/
theorem worth_le {a b best : Int} {x y n : Nat} (h : x + y ≤ n) (zero : 0 ≤ best) (ha : a ≤ best) (hb : b ≤ best) :
    a * x + b * y ≤ n * best := by
  have := Int.mul_le_mul_of_nonneg_right ha (Int.natCast_nonneg x)
  have := Int.mul_le_mul_of_nonneg_right hb (Int.natCast_nonneg y)
  have := Int.mul_le_mul_of_nonneg_left (show (x + y : Int) ≤ n by omega) zero
  rw [Int.mul_add] at this
  rw [Int.mul_comm n]
  omega

theorem le_worth {a b worst : Int} {x y n : Nat} (h : x + y ≤ n) (zero : worst ≤ 0) (ha : worst ≤ a) (hb : worst ≤ b) :
    n * worst ≤ a * x + b * y := by
  have := worth_le (a := -a) (b := -b) (best := -worst) h (by omega) (by omega) (by omega)
  simp only [Int.neg_mul, Int.mul_neg] at this
  omega

theorem scoreBounds : Statement.ScoreBounds := by
  intro R σ v i h
  have cards : (landed σ i).length + (σ.seat i).stack.length ≤ (Deck R).length := by
    rw [← (v.cards i h).length_eq]; simp only [Player.cards, List.length_append]; omega
  have tens : (landed σ i).countP (num R · = R.deck.ranks) + 0 ≤ 4 := by
    have := @four_tens R
    rw [← (v.cards i h).countP_eq, List.countP_append] at this; omega
  have := le_worth (a := R.scoring.centre) (b := R.scoring.stack)
    (worst := min 0 (min R.scoring.centre R.scoring.stack)) cards (by omega) (by omega) (by omega)
  have := worth_le (a := R.scoring.centre) (b := R.scoring.stack)
    (best := max 0 (max R.scoring.centre R.scoring.stack)) cards (by omega) (by omega) (by omega)
  have := le_worth (a := R.scoring.ten) (b := 0) (worst := min 0 R.scoring.ten) tens (by omega) (by omega) (by omega)
  have := worth_le (a := R.scoring.ten) (b := 0) (best := max 0 R.scoring.ten) tens (by omega) (by omega) (by omega)
  simp only [bound, score, Count.points]
  split <;> omega

theorem winnersAreSeats : Statement.WinnersAreSeats := by
  intro R S
  unfold winners
  repeat' split
  all_goals simp [leaders]

end Ligretto
