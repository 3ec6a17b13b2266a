// The input is part of the key, so an old entry is not looked up.

package inkey

type Labels struct {
	locale string
	texts  map[string]string
}

func (l *Labels) Text(name string) string {
	key := l.locale + "/" + name
	text, ok := l.texts[key]
	if !ok {
		text = name + " in " + l.locale
		l.texts[key] = text
	}
	return text
}

func (l *Labels) SetLocale(locale string) { l.locale = locale }
