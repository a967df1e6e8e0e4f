package dto

type BulletinEntity struct {
	ID           int64        `json:"id"`
	GroupID      string       `json:"groupId,omitzero"`
	SourceID     string       `json:"sourceId,omitzero"`
	Timestamp    string       `json:"timestamp,omitzero"`
	TimestampISO string       `json:"timestampIso,omitzero"`
	CanRead      bool         `json:"canRead"`
	Bulletin     *BulletinDTO `json:"bulletin,omitzero"`
}

type BulletinDTO struct {
	ID           int64  `json:"id"`
	Category     string `json:"category,omitzero"`
	GroupID      string `json:"groupId,omitzero"`
	SourceID     string `json:"sourceId,omitzero"`
	SourceName   string `json:"sourceName,omitzero"`
	SourceType   string `json:"sourceType,omitzero"`
	Level        string `json:"level,omitzero"`
	Message      string `json:"message,omitzero"`
	StackTrace   string `json:"stackTrace,omitzero"`
	Timestamp    string `json:"timestamp,omitzero"`
	TimestampISO string `json:"timestampIso,omitzero"`
}

type BulletinBoardEntity struct {
	BulletinBoard BulletinBoardDTO `json:"bulletinBoard"`
}

type BulletinBoardDTO struct {
	Bulletins []BulletinEntity `json:"bulletins"`
	Generated string           `json:"generated"`
}

type ControllerBulletinsEntity struct {
	Bulletins                  []BulletinEntity `json:"bulletins"`
	ControllerServiceBulletins []BulletinEntity `json:"controllerServiceBulletins"`
}

type ClearBulletinsRequestEntity struct {
	FromTimestamp string `json:"fromTimestamp"`
}

type ClearBulletinsResultEntity struct {
	ComponentID      string           `json:"componentId"`
	BulletinsCleared int64            `json:"bulletinsCleared"`
	Bulletins        []BulletinEntity `json:"bulletins"`
}

type ClearBulletinsForGroupRequestEntity struct {
	ID            string   `json:"id,omitzero"`
	FromTimestamp string   `json:"fromTimestamp"`
	Components    []string `json:"components"`
}

type ClearBulletinsForGroupResultsEntity struct {
	BulletinsCleared int64 `json:"bulletinsCleared"`
}
