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
// Two writes in a row are not evidence. Without a transaction, a pair is reported
// only where a new row's id goes into a row of another table, or one amount moves
// two balances.
//
// These are not reported: a second write whose error is logged and forgiven, a
// first write that is undone when the second fails, a failure record written
// before a rollback, and an independent inner transaction.
package splitwrite
