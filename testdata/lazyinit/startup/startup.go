// The table is built in init, before anything can read it.

package startup

var crc []uint32

func table() []uint32 {
	if crc == nil {
		crc = make([]uint32, 256)
		for i := range crc {
			crc[i] = uint32(i * i)
		}
	}
	return crc
}

func init() { table() }

func Sum(b byte) uint32 { return crc[b] }
