package config

func URL(host string) string {
	return "postgres://" + host + "/ferries?options=-c%20default_transaction_isolation%3Dserializable"
}
