package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// options reads key:value settings. Keys are in lower case, without spaces or underscores.
func options(items []string) map[string]string {
	settings := map[string]string{}
	for _, item := range items {
		key, value := option(item)
		settings[key] = value
	}
	return settings
}

func option(item string) (key, value string) {
	key, value, _ = strings.Cut(item, ":")
	return Canon(strings.ReplaceAll(key, " ", "")), strings.TrimSpace(value)
}

// isOn reports whether one of the keys is given, and not as false.
func isOn(settings map[string]string, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		value, ok := settings[key]
		return ok && !strings.EqualFold(value, "false")
	})
}

// bunItem matches one item of a bun tag, whose commas may stand in quotes or parentheses.
var bunItem = regexp.MustCompile(`(?:[^,("']|\([^)]*\)|"[^"]*"|'[^']*')*`)

func bunField(f Field) mapping { return bunStyleField(f, f.tag("bun"), "BaseModel") }

// goPGField reads the tags from which bun's descend.
func goPGField(f Field) mapping { return bunStyleField(f, f.tag("pg"), "tableName") }

// bunStyleField takes the table's name from the field that is called tableField.
func bunStyleField(f Field, tag, tableField string) mapping {
	items := bunItem.FindAllString(tag, -1)
	var m mapping
	if !strings.Contains(items[0], ":") {
		m.Column, items = items[0], items[1:]
	}
	settings := options(items)
	if f.Name == tableField {
		return mapping{table: cmp.Or(settings["table"], m.Column), ignored: true}
	}
	m.Column = cmp.Or(settings["column"], m.Column)
	m.ignored = tag == "-" || isOn(settings, "rel", "m2m", "many2many")
	m.flatten, m.prefix = f.embeds() || isOn(settings, "embed"), settings["embed"]
	m.primary, m.notNull, m.initial = isOn(settings, "pk"), isOn(settings, "notnull"), settings["default"]
	if m.zeroIsNull = isOn(settings, "nullzero", "softdelete"); isOn(settings, "softdelete") && !isOn(settings, "allowzero") {
		m.live = "? IS NULL"
	}
	m.ReadOnly, m.AutoTime = isOn(settings, "scanonly", "skipupdate"), isOn(settings, "softdelete")
	for _, item := range items {
		if key, names := option(item); key == "unique" {
			for name := range strings.SplitSeq(strings.Trim(names, `"'`), ",") {
				m.uniques = append(m.uniques, membership{name: name})
			}
		}
	}
	return m
}

var (
	// xormItem matches a word or a quoted name of an xorm tag, and its arguments.
	xormItem = regexp.MustCompile(`('[^']*'|[^\s('][^\s(]*)(?:\(((?:'[^']*'|[^)])*)\))?`)
	// xormWords holds the options and SQL types that say nothing of keys. Any other word names the column.
	xormWords = strings.Fields(`null autoincr index cache nocache utc local comment unsigned -> json jsonb
		bit tinyint smallint mediumint int integer bigint int8 number enum set xml char nchar varchar varchar2 nvarchar
		tinytext text ntext mediumtext longtext uuid clob sysname date datetime smalldatetime time timestamp timestampz year
		decimal numeric real float double money smallmoney binary varbinary tinyblob blob mediumblob longblob bytea
		uniqueidentifier bool boolean serial bigserial array`)
)

func xormField(f Field) mapping {
	var m mapping
	items := xormItem.FindAllStringSubmatch(f.tag("xorm"), -1)
	for i := 0; i < len(items); i++ {
		switch word, argument := strings.ToLower(items[i][1]), strings.Trim(items[i][2], "' "); word {
		case "-":
			m.ignored = true
		case "<-":
			m.ReadOnly = true
		case "pk":
			m.primary = true
		case "version":
			m.version = true
		case "created":
			m.AutoTime, m.ReadOnly = true, true
		case "updated":
			m.AutoTime = true
		case "deleted":
			m.AutoTime, m.zeroIsNull, m.live = true, true, "? IS NULL"
			if !strings.HasSuffix(f.Type, "time.Time") {
				m.live = "? = 0 OR ? IS NULL"
			}
		case "extends":
			m.flatten, m.prefix = true, argument
		case "unique":
			m.uniques = append(m.uniques, membership{name: argument})
		case "notnull", "not":
			m.notNull = true
		case "default", "collate":
			value := items[i][2]
			if items[i][0] == items[i][1] && i+1 < len(items) { // The value is the next word.
				i++
				value = items[i][0]
			}
			if word == "default" {
				m.initial = value
			}
		default:
			if !slices.Contains(xormWords, word) {
				m.Column = strings.Trim(items[i][1], "'")
			}
		}
	}
	return m
}

func xormKeyName(table string, member membership, f ModelField) string {
	if strings.HasPrefix(member.name, "UQE_") || strings.HasPrefix(member.name, "IDX_") {
		return member.name
	}
	return "uqe_" + table + "_" + cmp.Or(member.name, f.Column)
}

func dbxField(f Field) mapping {
	m := sqlxField(f)
	if tag := f.tag("db"); tag == "" {
		m.Column = ""
	} else if tag == "pk" || strings.HasPrefix(tag, "pk,") {
		m.primary, m.Column = true, strings.TrimPrefix(tag[len("pk"):], ",")
	}
	return m
}

func popField(f Field) mapping {
	m := sqlxField(f)
	m.ignored = m.ignored || f.tag("belongs_to")+f.tag("has_many")+f.tag("has_one")+f.tag("many_to_many") != ""
	m.AutoTime = f.Name == "CreatedAt" || f.Name == "UpdatedAt"
	m.ReadOnly = f.tag("rw") == "r" || m.Column == "created_at"
	return m
}

// beegoArgument turns column(name) into the column:name that options reads.
var beegoArgument = strings.NewReplacer("(", ":", ")", "")

func beegoField(f Field) mapping {
	settings := options(strings.Split(beegoArgument.Replace(f.tag("orm")), ";"))
	m := mapping{flatten: f.embeds(), primary: isOn(settings, "pk", "auto")}
	m.ignored = isOn(settings, "-", "reverse") || settings["rel"] == "m2m"
	if m.Column = settings["column"]; m.Column == "" && isOn(settings, "rel") {
		m.Column = letterSnake(f.Name) + "_id"
	}
	m.AutoTime, m.ReadOnly = isOn(settings, "autonow", "autonowadd"), isOn(settings, "autonowadd")
	if isOn(settings, "unique") || settings["rel"] == "one" {
		m.uniques = []membership{{}}
	}
	return m
}

func sqlxField(f Field) mapping {
	name, _, _ := strings.Cut(f.tag("db"), ",")
	return plainField(cmp.Or(name, strings.ToLower(f.Name)), name == "" && f.embeds())
}

func bsonField(f Field) mapping {
	tag := f.tag("bson")
	if !strings.Contains(f.Tag, ":") { // The driver accepts a bare tag.
		tag = f.Tag
	}
	items := strings.Split(tag, ",")
	return plainField(cmp.Or(items[0], strings.ToLower(f.Name)), slices.Contains(items[1:], "inline"))
}

func plainField(name string, flatten bool) mapping {
	return mapping{ModelField: ModelField{Column: name}, ignored: name == "-", flatten: flatten}
}
