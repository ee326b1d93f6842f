import Proofs.Laws

/-! `shows` and `rows` are the least sets that the page describes: their searches never reach the limit. -/

namespace Ligretto

section
variable {α : Type} {next : α → List α}

inductive Leads (next : α → List α) : α → α → Prop
  | here (a : α) : Leads next a a
  | step {a b c : α} : b ∈ next a → Leads next b c → Leads next a c

theorem Leads.keeps {a b} {P : α → Prop} (h : Leads next a b) (start : P a) (closed : ∀ a, P a → ∀ b ∈ next a, P b) :
    P b := by
  induction h with
  | here => exact start
  | step s _ ih => exact ih (closed _ start _ s)

theorem Leads.snoc {a b c} (h : Leads next a b) (s : c ∈ next b) : Leads next a c := by
  induction h with
  | here => exact .step s (.here _)
  | step t _ ih => exact .step t (ih s)

/-- Every list of at most `n` of the values `xs`. -/
def words (xs : List α) : Nat → List (List α)
  | 0 => [[]]
  | n + 1 => [] :: xs.flatMap fun a => (words xs n).map (a :: ·)

theorem mem_words {xs w : List α} {n} (short : w.length ≤ n) (sub : ∀ a ∈ w, a ∈ xs) : w ∈ words xs n := by
  induction n generalizing w with
  | zero => simp_all [words]
  | succ n ih => cases w <;> simp_all [words]

theorem length_words (xs : List α) (n) : (words xs n).length ≤ (xs.length + 1) ^ n := by
  induction n with
  | zero => simp [words]
  | succ n ih =>
    have := Nat.mul_le_mul_left xs.length ih
    have := Nat.one_le_pow n (xs.length + 1) (by omega)
    simp only [words, List.length_cons, List.length_flatMap, List.length_map, List.map_const', List.sum_replicate_nat]
    rw [Nat.pow_succ', Nat.succ_mul]; omega

variable [DecidableEq α]

theorem pigeonhole {xs all : List α} (h : xs.Nodup) (sub : ∀ a ∈ xs, a ∈ all) : xs.length ≤ all.length := by
  induction xs generalizing all with
  | nil => simp
  | cons a xs ih =>
    rw [List.nodup_cons] at h
    have := ih (all := all.erase a) h.2 (by grind)
    have := List.length_pos_of_mem (sub a (.head _))
    grind

theorem search_spec {P : α → Prop} {all : List α} (closed : ∀ a, P a → ∀ b ∈ next a, P b) (few : ∀ a, P a → a ∈ all)
    (limit) (todo seen : List α) (room : all.length ≤ limit + seen.length) (once : seen.Nodup)
    (sound : ∀ a, a ∈ todo ∨ a ∈ seen → P a) (pending : ∀ a ∈ seen, ∀ b ∈ next a, b ∈ todo ∨ b ∈ seen) :
    (∀ a, a ∈ todo ∨ a ∈ seen → a ∈ search next limit todo seen) ∧
    ∀ a ∈ search next limit todo seen, P a ∧ ∀ b ∈ next a, b ∈ search next limit todo seen := by
  induction limit generalizing todo seen with
  | zero =>
    have full a (h : P a) : a ∈ seen := Decidable.byContradiction fun new => by
      have := pigeonhole (all := all) (List.nodup_cons.2 ⟨new, once⟩) (by grind)
      simp at this; omega
    simp only [search]; grind
  | succ limit ih =>
    have parts a : a ∈ todo ↔ a ∈ todo.takeWhile (· ∈ seen) ∨ a ∈ todo.dropWhile (· ∈ seen) := by
      rw [← List.mem_append, List.takeWhile_append_dropWhile]
    have old a (h : a ∈ todo.takeWhile (· ∈ seen)) : a ∈ seen := by
      simpa using List.all_eq_true.1 List.all_takeWhile a h
    have new := List.head?_dropWhile_not (· ∈ seen) todo
    simp only [search]
    generalize todo.takeWhile (· ∈ seen) = before at *
    generalize todo.dropWhile (· ∈ seen) = rest at *
    cases rest with
    | nil => simp only; clear ih; grind
    | cons a rest =>
      have new : a ∉ seen := by simpa using new
      have := ih (next a ++ rest) (a :: seen) (by simp; omega) (List.nodup_cons.2 ⟨new, once⟩)
        (by clear ih; grind) (by clear ih; grind)
      exact ⟨fun b h => this.1 b (by clear ih this; grind), this.2⟩

theorem mem_search {a b : α} {all : List α} {limit} (room : all.length ≤ limit) (few : ∀ b, Leads next a b → b ∈ all) :
    b ∈ search next limit [a] [] ↔ Leads next a b := by
  obtain ⟨start, closed⟩ := search_spec (P := Leads next a) (fun _ h _ => h.snoc) few limit [a] [] room .nil
    (by simpa using .here a) nofun
  exact ⟨fun h => (closed b h).1, fun h => h.keeps (start a (by simp)) fun a h => (closed a h).2⟩

end

variable {R : Rules} {σ : Position} {p q : Player} {s : Bool} {c : Card}

def layouts (p : Player) (k : Nat) : List (List Pile) := words (words p.cards p.cards.length) k

theorem length_layouts {k} : (layouts p k).length ≤ arrangements p k :=
  Nat.le_trans (length_words _ _) (Nat.pow_le_pow_left (Nat.succ_le_succ (length_words _ _)) _)

theorem mem_layouts {piles : List Pile} (h : ∀ x ∈ piles, ∃ cards : Pile, x.Sublist cards ∧ cards.Perm p.cards) :
    piles ∈ layouts p piles.length :=
  mem_words (Nat.le_refl _) fun x hx =>
    let ⟨_, sub, perm⟩ := h x hx
    mem_words (perm.length_eq ▸ sub.length_le) fun _ h => perm.mem_iff.1 (sub.subset h)

theorem mem_rows {r} (b : ∀ x ∈ p.row, built R x) : r ∈ rows R p ↔ Leads (nextRows R) p.row r := by
  refine mem_search length_layouts fun r h => ?_
  have k : KeepsPlayer R { row := p.row } { row := r } :=
    h.keeps (P := fun r => KeepsPlayer R { row := p.row } { row := r }) (.refl b) fun r k r' step => by
      simp only [nextRows, List.mem_ite_nil_left, List.mem_map, builds, List.mem_flatMap, List.mem_filter] at step
      obtain ⟨_, _, ⟨c, _, n, ⟨_, ok⟩, rfl⟩, rfl⟩ := step
      exact k.trans (keeps_shift k.row (of_decide_eq_true ok))
  rw [← k.slots]
  exact mem_layouts fun x hx => ⟨r.flatten, List.sublist_flatten_of_mem hx, by simpa [Player.cards] using k.cards⟩

/-- Flips move cards between hand and discard, and change nothing else. -/
theorem flips_keep (l : BuiltIn R) (h : Leads (nextFlip R s) p q) :
    q = { p with hand := q.hand, discard := q.discard } ∧ (q.hand ++ q.discard).Perm (p.hand ++ p.discard) := by
  refine h.keeps (P := fun q => q = { p with hand := q.hand, discard := q.discard } ∧
    (q.hand ++ q.discard).Perm (p.hand ++ p.discard)) ⟨rfl, .refl _⟩ fun q ⟨same, perm⟩ r step => ?_
  unfold nextFlip at step
  repeat' split at step
  all_goals simp only [List.mem_singleton, List.not_mem_nil] at step
  all_goals subst step; refine ⟨by rw [same]; rfl, (turn_perm l.flip _ _).trans (.trans ?_ perm)⟩
  · exact .refl _
  next empty plain =>
    simpa [gather, (not_or.1 plain).2, Decidable.not_not.1 empty] using newHand_perm l.recycle q.discard

/-- The cards that a player can have on top of the discard without another step of `nextFlip`. -/
def faces (R : Rules) (q : Player) : Pile := if q.hand = [] ∧ R.recycle.shuffles then q.discard else q.discard.take 1

def CanShow (R : Rules) (s : Bool) (p : Player) (c : Card) : Prop := ∃ q, Leads (nextFlip R s) p q ∧ c ∈ faces R q

theorem mem_shows (l : BuiltIn R) : c ∈ shows R σ p ↔ CanShow R σ.singles p c := by
  simp only [shows, List.mem_flatMap]
  refine exists_congr fun q => and_congr_left' (mem_search
    (all := (layouts p 2).map fun piles => { p with hand := piles.getD 0 [], discard := piles.getD 1 [] })
    (by simpa using length_layouts) fun q h => ?_)
  obtain ⟨same, perm⟩ := flips_keep l h
  refine List.mem_map.2 ⟨[q.hand, q.discard], mem_layouts fun x hx => ?_, same.symm⟩
  refine ⟨p.stack ++ p.row.flatten ++ (q.hand ++ q.discard), List.sublist_append_of_sublist_right ?_, ?_⟩
  · simp at hx; rcases hx with rfl | rfl <;> simp
  · rw [Player.cards, List.append_assoc _ p.hand]; exact perm.append_left _

end Ligretto
