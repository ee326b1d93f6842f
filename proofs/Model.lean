import Model.Position
import Model.Rules
import Model.Valid
import Model.Play
import Model.Hand
import Model.Row
import Model.Stalemate
import Model.Judge
import Model.Citation
import Model.Score

/-!
The model has the definitions of `docs/formal/ligretto.md` under the same names, and no proofs.
It is written to be read in the order above. It differs from the page in notation:

* A pile is a list with its **top first**, so `top x` is `x.head?` and `x · y` is `y ++ x`.
* `⊥` is `none`, and a set is a list.
* `why-not` is `whyNot`, and `judge` carries out the inference rules.
-/
