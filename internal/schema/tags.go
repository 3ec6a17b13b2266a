package schema

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

// embeds reports whether the field is an embedded struct whose fields are columns.
func (f Field) embeds() bool {
	return f.Anonymous && len(f.Embedded) > 0 && strings.TrimPrefix(f.Type, "*") != "time.Time"
}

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

var checkName = regexp.MustCompile(`^[\w-]*,`)

func gormField(f Field) mapping {
	items := strings.Split(f.tag("sql")+";"+f.tag("gorm"), ";") // jinzhu/gorm reads both tags.
	settings := options(items)
	m := mapping{
		flatten: f.embeds() || isOn(settings, "embedded"),
		prefix:  settings["embeddedprefix"],
		primary: isOn(settings, "primarykey"),
		version: strings.HasSuffix(f.Type, "optimisticlock.Version"),
		check:   checkName.ReplaceAllString(settings["check"], ""),
	}
	m.Column = settings["column"]
	m.ignored = isOn(settings, "-") && settings["-"] != "migration" || !m.flatten && isGormRelation(f, settings)
	_, m.ReadOnly = settings["->"]
	if rights, ok := settings["<-"]; ok {
		m.ReadOnly = rights != "" && !strings.Contains(rights, "update")
	}
	m.AutoTime = isOn(settings, "autocreatetime", "autoupdatetime") || strings.HasSuffix(f.Type, ".DeletedAt") ||
		(f.Name == "CreatedAt" || f.Name == "UpdatedAt") && settings["autocreatetime"]+settings["autoupdatetime"] == ""
	if isOn(settings, "unique") || strings.Contains(strings.ToLower(settings["type"]), " unique") {
		m.uniques = append(m.uniques, membership{})
	}
	for _, item := range items {
		m.uniques = append(m.uniques, gormIndex(item)...)
	}
	return m
}

// isGormRelation tells an association from a column. Only tags and names are in view, so a struct
// counts as one when it has an ID, and a slice when it holds a type of some package.
func isGormRelation(f Field, settings map[string]string) bool {
	if isOn(settings, "foreignkey", "references", "many2many", "polymorphic") {
		return true
	}
	if isOn(settings, "type", "serializer", "column") {
		return false
	}
	return strings.HasPrefix(f.Type, "[]") && strings.Contains(f.Type, ".") ||
		slices.ContainsFunc(f.Embedded, func(inner Field) bool { return Canon(inner.Name) == "id" || inner.Name == "Model" })
}

// gormIndex reads one index setting. A plain index is kept too: UNIQUE on any member makes the whole key unique.
func gormIndex(item string) []membership {
	key, value := option(item)
	if key != "index" && key != "uniqueindex" {
		return nil
	}
	parts := strings.Split(value, ",")
	if strings.Contains(item[:strings.Index(item+":", ":")], "_") { // jinzhu/gorm's unique_index:a,b names two keys.
		keys := make([]membership, len(parts))
		for i, name := range parts {
			keys[i].name = name
		}
		return keys
	}
	settings := options(parts[1:])
	unique := key == "uniqueindex" || isOn(settings, "unique") || strings.EqualFold(settings["class"], "unique")
	return []membership{{name: cmp.Or(parts[0], settings["composite"]), where: settings["where"], plain: !unique}}
}

// bunItem matches one item of a bun tag, whose commas may stand in quotes or parentheses.
var bunItem = regexp.MustCompile(`(?:[^,("]|\([^)]*\)|"[^"]*")*`)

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
	m.primary = isOn(settings, "pk")
	m.ReadOnly, m.AutoTime = isOn(settings, "scanonly", "skipupdate"), isOn(settings, "softdelete")
	for _, item := range items {
		if key, names := option(item); key == "unique" {
			for name := range strings.SplitSeq(strings.Trim(names, `"`), ",") {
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
	xormWords = strings.Fields(`not null notnull autoincr index cache nocache utc local comment unsigned -> json jsonb
		bit tinyint smallint mediumint int integer bigint int8 number enum set xml char nchar varchar varchar2 nvarchar
		tinytext text ntext mediumtext longtext uuid clob sysname date datetime smalldatetime time timestamp timestampz year
		decimal numeric real float double money smallmoney binary varbinary tinyblob blob mediumblob longblob bytea
		uniqueidentifier bool boolean serial bigserial array`)
)

func xormField(f Field) mapping {
	tag := f.tag("xorm")
	m := mapping{flatten: tag == "" && f.embeds()}
	items := xormItem.FindAllStringSubmatch(tag, -1)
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
		case "updated", "deleted":
			m.AutoTime = true
		case "extends":
			m.flatten, m.prefix = true, argument
		case "unique":
			m.uniques = append(m.uniques, membership{name: argument})
		case "default", "collate":
			if items[i][0] == items[i][1] { // The value is the next word.
				i++
			}
		default:
			if !slices.Contains(xormWords, word) {
				m.Column = strings.Trim(word, "'")
			}
		}
	}
	return m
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
		m.Column = snake(f.Name) + "_id"
	}
	m.AutoTime, m.ReadOnly = isOn(settings, "autonow", "autonowadd"), isOn(settings, "autonowadd")
	if isOn(settings, "unique") || settings["rel"] == "one" {
		m.uniques = []membership{{}}
	}
	return m
}

func sqlxField(f Field) mapping {
	name, _, _ := strings.Cut(f.tag("db"), ",")
	return plainField(f, name, name == "" && f.embeds())
}

func bsonField(f Field) mapping {
	tag := f.tag("bson")
	if !strings.Contains(f.Tag, ":") { // The driver accepts a bare tag.
		tag = f.Tag
	}
	items := strings.Split(tag, ",")
	return plainField(f, items[0], slices.Contains(items[1:], "inline"))
}

func plainField(f Field, name string, flatten bool) mapping {
	return mapping{ModelField: ModelField{Column: cmp.Or(name, f.Name)}, ignored: name == "-", flatten: flatten}
}
