import Proofs.Effect

/-! Independent moves of different seats commute. -/

namespace Ligretto
variable {R : Rules} {σ τ : Position} {i j : Nat} {a b : Move} {c : Card} {x : List Owned}

/-- A move's effect depends only on what it reads. -/
theorem effect_congr (mine : b.isBy j) (over : τ.over = σ.over) (seat : τ.seat j = σ.seat j)
    (piles : ∀ o ∈ b.onto, pile τ o = pile σ o) (flips : b.flips R → τ.singles = σ.singles ∧ held R τ j = held R σ j)
    (onTime : R.reroute → ∀ m, b = .play m → whyNot R σ b ≠ some .tooLate) : effect R τ j b = effect R σ j b := by
  have why : whyNot R τ b = whyNot R σ b := by
    cases b <;> simp only [Move.isBy, Move.seats, List.cons.injEq, and_true] at mine <;> subst mine
    all_goals simp only [whyNot, over, seat]
    case play m =>
      cases e : m.onto with
      | none => simp [whyNotPlay, seat, e]
      | some o => simp [whyNotPlay, seat, e, piles o e]
    case flip => simp [whyNotFlip, seat, flips rfl]
    case recycle =>
      cases f : R.andFlip
      · simp [whyNotRecycle, seat, f]
      · simp [whyNotRecycle, seat, f, flips f]
  cases b <;> simp only [Move.isBy, Move.seats, List.cons.injEq, and_true] at mine <;> subst mine
  case play m =>
    have aim : target τ m = target σ m := by
      cases e : m.onto with
      | none => simp [target, e]
      | some o => simp [target, e, piles o e]
    simp only [effect, playEffect, why, aim, seat]
    cases e : whyNot R σ (.play m) with
    | none => rfl
    | some code => by_cases r : R.reroute <;> simp_all [detour]
  all_goals simp only [effect, why]; cases whyNot R σ _ <;> simp only [seat]
  case flip.none => rw [(flips rfl).1]
  case recycle.none => split; rw [(flips ‹_›).1]; rfl

theorem on_time (v : valid R σ) (free : Independent R σ a b) (r : R.reroute) (m : Play) (e : b = .play m) :
    whyNot R σ b ≠ some .tooLate := by
  subst e; exact not_late v (free.reroute r)

/-- Without a detour, only a play lands, and on the pile that it names. -/
theorem of_lands (onTime : R.reroute → ∀ m, a = .play m → whyNot R σ a ≠ some .tooLate)
    (h : (effect R σ i a).lands = some (c, x)) : ∃ m, a = .play m ∧ x = target σ m := by
  cases a
  case play m =>
    refine ⟨m, rfl, ?_⟩
    have onTime := fun r => onTime r m rfl
    simp only [effect, playEffect, penalised, detour, settled] at h
    repeat' split at h
    all_goals grind
  all_goals
    simp only [effect] at h
    revert h
    cases whyNot R σ _ <;> simp [settled]

theorem target_mem (m : Play) : target σ m ∈ [] :: σ.centre := by
  cases e : m.onto.bind (pile σ) with
  | none => simp [target, e]
  | some x =>
    obtain ⟨_, _, h⟩ := Option.bind_eq_some_iff.1 e
    simp [target, e, List.mem_of_find?_eq_some h]

theorem undisturbed (v : valid R σ) (v' : valid R (σ.put i (effect R σ i a))) (over : (effect R σ i a).ends = σ.over)
    (other : j ≠ i) (mine : b.isBy j) (ab : Independent R σ a b) (ba : Independent R σ b a) :
    effect R (σ.put i (effect R σ i a)) j b = effect R σ j b := by
  have lands c x := of_lands (c := c) (x := x) (i := i) (on_time v ba)
  generalize effect R σ i a = e at *
  refine effect_congr mine over (seat_put_ne other) (fun o ho => ?_) (fun f => ?_) (on_time v ab)
  all_goals rcases l : e.lands with _ | ⟨c, x⟩
  · simp [pile, Position.put, l]
  · obtain ⟨m, rfl, rfl⟩ := lands c x l
    obtain ⟨there, apart⟩ := ab.piles o ho
    obtain ⟨y, hy⟩ := Option.ne_none_iff_exists'.1 there
    have holds : o ∈ y := by simpa using List.find?_some hy
    have : y ≠ target σ m := by
      rintro rfl
      cases t : m.onto.bind (pile σ) with
      | none => simp [target, t] at holds
      | some z =>
        obtain ⟨o', ho', hz⟩ := Option.bind_eq_some_iff.1 t
        exact apart o' ho' (by simp [hy, hz, target, t])
    rw [hy]
    exact v'.pile_eq (by simp [Position.put, l, List.mem_erase_of_ne this, List.mem_of_find?_eq_some hy]) holds
  · have centre : (σ.put i e).centre = σ.centre := by simp [Position.put, l]
    have listed : plays (σ.put i e) j = plays σ j := by simp only [plays, seat_put_ne other, centre]
    refine ⟨by simp [Position.put, l], ?_⟩
    simp only [held, listed]
    congr 1
    rw [Bool.eq_iff_iff]
    simp only [List.any_eq_true]
    refine exists_congr fun m => and_congr_right fun h => ?_
    simp [whyNotPlay, (mem_plays.1 h).1, seat_put_ne other, pile, centre]
  · obtain ⟨m, rfl, _⟩ := lands c x l
    have : ¬(σ.singles ∨ R.flip.when = .stuck) := fun h => ab.flips h m rfl f
    simp only [not_or, Bool.not_eq_true] at this
    simp [held, Position.put, this]

theorem new_pile_is_new {e : Effect} (v' : valid R (σ.put i e)) (l : e.lands = some (c, x)) (hx : x ∈ [] :: σ.centre) :
    ⟨c, i⟩ :: x ∉ [] :: σ.centre := by
  have once := v'.centre_nodup
  simp only [Position.put, l, Option.elim_some] at once
  have new := (List.nodup_cons.1 ((flatten_land hx _).nodup_iff.1 once)).1
  exact fun h => new (List.mem_flatten.2 ⟨_, by simpa using h, .head x⟩)

theorem commutation : Statement.Commutation := by
  intro R σ a b i j builtIn v hi hj other byI byJ ab ba
  cases over : σ.over
  case true => simp [after, (frozen R σ over).1]
  have stays {m k} (h : k < σ.players.length) (mine : m.isBy k) : valid R (after R σ m) :=
    preservation R σ m (builtInKindsAreLawful R builtIn) v (by cases m <;> simp_all [Move.isBy, Move.atTable])
  have ⟨va, vb, ea, eb⟩ := And.intro (stays hi byI) (And.intro (stays hj byJ) (And.intro ab.ending ba.ending))
  simp only [after, judge_eq builtIn over hi byI, judge_eq builtIn over hj byJ, Effect.ruling] at va vb ea eb ⊢
  rw [judge_eq builtIn (ea.trans over) (by simpa) byJ, judge_eq builtIn (eb.trans over) (by simpa) byI,
    undisturbed v va ea other.symm byJ ab ba, undisturbed v vb eb other byI ba ab]
  have la c x := of_lands (c := c) (x := x) (i := i) (on_time v ba)
  have lb c x := of_lands (c := c) (x := x) (i := j) (on_time v ab)
  generalize effect R σ i a = e at *
  generalize effect R σ j b = f at *
  refine ⟨rfl, rfl, ?_, ?_⟩
  · rcases he : e.lands with _ | ⟨c, x⟩ <;> rcases hf : f.lands with _ | ⟨d, y⟩ <;>
      simp only [Effect.ruling, Position.put, he, hf, Option.elim_none, Option.elim_some, List.Perm.refl]
    have hx : x ∈ [] :: σ.centre := let ⟨m, _, h⟩ := la c x he; h ▸ target_mem m
    have hy : y ∈ [] :: σ.centre := let ⟨m, _, h⟩ := lb d y hf; h ▸ target_mem m
    have xy : ⟨c, i⟩ :: x ≠ y := fun h => new_pile_is_new va he hx (h ▸ hy)
    have yx : ⟨d, j⟩ :: y ≠ x := fun h => new_pile_is_new vb hf hy (h ▸ hx)
    rw [List.erase_cons_tail (by simpa), List.erase_cons_tail (by simpa), List.erase_comm]
    exact .swap ..
  · have ea : e.ends = false := ea.trans over
    have eb : f.ends = false := eb.trans over
    simp [Effect.ruling, Position.put, ea, eb, List.set_comm _ _ other, Bool.and_left_comm]

end Ligretto
