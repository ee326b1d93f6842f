import Proofs.Laws
import Proofs.Preservation

/-! Refusals, finished rounds and races. -/

namespace Ligretto
variable {R : Rules} {σ : Position} {m : Move} {e : Code}

@[simp] theorem raceTurns_refusal {B ms} : (raceTurns R B σ ms).refusal = none := by cases ms <;> rfl

/-- But for a play, a move's refusal is its objection. -/
theorem refusal_eq (other : ∀ q, m ≠ .play q) : (judge R σ m).refusal = whyNot R σ m := by
  cases h : whyNot R σ m with
  | some e => rw [Rule.Refuse h fun q e => absurd e (other q)]
  | none => cases m <;> first | exact absurd rfl (other _) | simp [judge, h]

theorem play_changes_nothing {q} (no : ¬e.isMisplay) (h : (judgePlay R σ q).refusal = some e) :
    (judgePlay R σ q).position = σ := by
  have outcome := playOutcome R σ q
  generalize judgePlay R σ q = r at outcome h
  cases outcome <;> simp_all

theorem refusalChangesNothing : Statement.RefusalChangesNothing := by
  refine fun R σ e no => ⟨fun m h => ?_, fun B m => ?_⟩
  · by_cases isPlay : ∃ q, m = .play q
    · obtain ⟨q, rfl⟩ := isPlay
      rw [after, judge_play] at *
      exact play_changes_nothing no h
    · rw [refusal_eq fun q e => isPlay ⟨q, e⟩] at h
      rw [after, Rule.Refuse h fun q e => absurd ⟨q, e⟩ isPlay]
  · unfold raceTurn
    split
    · exact fun _ => rfl
    · exact play_changes_nothing no

theorem frozen : Statement.Frozen := fun R σ over =>
  have refused m : judge R σ m = { position := σ, refusal := some .roundOver } :=
    Rule.Refuse (by simp [whyNot, over]) fun _ _ => ⟨nofun, nofun⟩
  ⟨refused, fun _ _ => (Rule.TurnPlay (.inr over)).trans (refused _)⟩

theorem raceIsAnOrder : Statement.RaceIsAnOrder := by
  refine fun R σ ms b kind ok => ⟨order_perm b.collision ms, ?_⟩
  rw [accepted, refusal_eq (by simp)] at ok
  have stay : bounced R σ ms = [] := by have := b.collision; unfold bounced; split <;> simp_all
  rw [after, Rule.Race ok, stay]
  clear ok stay
  induction order R ms generalizing σ with
  | nil => rfl
  | cons m ms ih => simp [oneByOne, raceTurns, raceTurn, ← ih, after]

end Ligretto
