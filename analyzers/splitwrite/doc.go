// Package splitwrite reports writes that belong together and commit apart.
//
// Either code inside a transaction writes through the outer handle, so that write
// survives a rollback; or two writes that depend on each other have no transaction,
// so the first stays when the second fails.
//
// Wrong:
//
//	return db.Transaction(func(tx *gorm.DB) error {
//		if err := db.Create(&order).Error; err != nil { // db, not tx
//			return err
//		}
//		return tx.Create(&Line{OrderID: order.ID}).Error
//	})
//
// Right:
//
//	return db.Transaction(func(tx *gorm.DB) error {
//		if err := tx.Create(&order).Error; err != nil {
//			return err
//		}
//		return tx.Create(&Line{OrderID: order.ID}).Error
//	})
//
// Two writes in a row are not evidence. Without a transaction, a value must tie them:
//
//   - a new row's key goes into another new row, of any table;
//   - a new row is then given a value that is made from its own key;
//   - one amount moves two balances, or a balance and its ledger row;
//   - a row leaves the state that was tested, and an entry or a credit is made for it;
//   - a mark is taken from a group of rows, and then given to one;
//   - one key deletes a row, and the rows that refer to it.
//
// These are not reported: a write whose error is logged and forgiven; a write that is
// undone when the rest fails; a record of a failure; a row that is found or else
// created; a second row that expires and is made anew elsewhere, as a session is; a
// row that is marked as unfinished until the rest is done; a claim or a transaction
// that commits ahead of outside work; and set-up, unless it has a goroutine of its
// own. A handle that may or may not be a transaction is reported only under -strict.
//
// It is an error if a retry cannot mend it, as the first write has moved an amount
// or a state, or has taken a unique name. So is a write through the outer handle.
// Other halves, and statistics, are warnings.
package splitwrite
